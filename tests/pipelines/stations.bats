#!/usr/bin/env bats
# The list of base stations, and the borders that give them their counties.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

# stations FORMAT [SETTING...]: builds a day with these rows in the month's list.
stations() {
    raw ods_station/month_id=202106/towers.csv "lac,cell_id,longi,lati,county_id\n$1"
    raw ods_cell_event/day_id=20210601/a 'u\t20210601100000\t7\t1\n'
    build tour DAY=2021-06-01 "${@:2}"
    echo "$stderr"
}

placed() {
    given '' tsv-map --omit-header --keep cell_id,county_id,longi w/dim/dim_station_m
    expect 0 "$1"
}

# zone ADCODE WEST EAST: a feature from 30 to 31 degrees north.
zone() {
    echo "{\"type\":\"Feature\",\"properties\":{\"adcode\":$1},\"geometry\":{\"type\":\"Polygon\",
        \"coordinates\":[[[$2,30],[$3,30],[$3,31],[$2,31]]]}}"
}

@test "a station listed again in the same place is no reject, and the first row with a county counts" {
    stations '7,1,120.15,30.25,\n7,1,120.1500,30.25,330106\n7,1,120.1499,30.2501,8330106\n7,2,120.16,30.25,330106\n7,2,120.16,30.25,330106\n'
    [[ $status == 0 && $output != *rejected* ]]
    placed '1\t330106\t120.1500\n2\t330106\t120.16\n'
}

@test "two stations with one id in different places are refused" {
    stations '7,1,120.15,30.25,330106\n7,1,120.15,30.25,330203\n'
    [[ $status == 1 && $stderr == *'different places, such as 7-1 in the counties 330106 and 330203'* ]]
    stations '7,1,120.15,30.25,330106\n7,1,120.15,30.26,\n'
    [[ $status == 1 && $stderr == *'7-1 at longi 120.15 to 120.15, lati 30.25 to 30.26'* && ! -e w/dim/dim_station_m ]]
}

@test "a station with a bad coordinate is rejected with its file and line" {
    stations '7,1,0,0,330106\n7,1, 120.15 ,30.25,330106\n7,2,30.25,120.15,330106\n7,3,east,30.25,330106\n' MAX_REJECTS=80%
    placed '1\t330106\t120.15\n'
    file=ods_station/month_id=202106/towers.csv
    given '' cut -f 1,2 w/dim/dim_station_m/month_id=202106/_rejects.tsv
    expect 0 "file\tline\n$file\t2\n$file\t4\n$file\t5\n"
}

@test "borders of cities are refused, but a city without counties stands for one" {
    { zone 330100 120 121 && zone '"441900"' 121 122 && zone '"100000_JD"' 122 123; } >borders.json
    stations '7,1,120.5,30.5,\n7,2,122.5,30.5,\n' COUNTY_BORDERS=borders.json
    [[ $status == 1 && $stderr == *'borders.json has stations in zones that are not counties, such as 100000_JD; 330100.'* ]]
    stations '7,1,120.5,30.5,330106\n7,2,121.5,30.5,\n' COUNTY_BORDERS=borders.json
    placed '1\t330106\t120.5\n2\t441900\t121.5\n'
}

@test "a fault in the borders is the only one that is named" {
    echo '{"type":"FeatureCollection","features":[' >borders.json
    stations '7,1,120.5,30.5,\n' COUNTY_BORDERS=borders.json
    [[ $status == 1 && $stderr == *'borders.json: not JSON'* && $stderr != *tsv-* ]]
}
