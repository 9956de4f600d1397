#!/usr/bin/env bats
# Signalling as carriers deliver it: events by station, and a real file through an adapter.
load suite
load warehouse

SIGHTINGS=dwd_res_regn_mergelocation_msk_d
AT_7_1='330106\t120.030364\t30.349845\t7-1\t120030030345040\t\\N\t\\N\tcell_event\n'

# stations MONTH FORMAT, events DAY FORMAT
stations() { raw "ods_station/month_id=$1/stations" "$2"; }
events() { raw "ods_cell_event/day_id=$1/events" "$2"; }

# square ADCODE WEST SOUTH EAST NORTH: makes it the only county of borders.json.
square() {
    echo "{\"type\": \"Feature\", \"properties\": {\"adcode\": $1}, \"geometry\": {\"type\": \"Polygon\",
        \"coordinates\": [[[$2, $3], [$4, $3], [$4, $5], [$2, $5], [$2, $3]]]}}" >borders.json
}

# column NAME: that of all sightings.
column() {
    given '' tsv-map --omit-header --keep "$1" "w/dwd/$SIGHTINGS"
}

@test "events alone give sightings at their stations, and a bad event is rejected with its line" {
    stations 202106 '7\t1\t120.030364\t30.349845\t330106\n'
    events 20210601 'u\t2021-06-01 10:00:00\t7\t1\nu\t20210601103000\t7\t2\nu\tnoon\t7\t1\nu\t20210601110000\t7\t1\n'
    build daily DAY=2021-06-01 MAX_REJECTS=50%
    ((status == 0))
    holds $SIGHTINGS "u\t20210601100000\t${AT_7_1}u\t20210601110000\t$AT_7_1"
    holds dwm_staypoint_msk_d 'u\t120.0325\t30.3475\t120030030345040\t330106\t60\t20210601100000\t20210601110000\n'
    cut -f 1-3 w/dwd/$SIGHTINGS/*/_rejects.tsv >rejects
    grep -P '^ods_cell_event/day_id=20210601/events\t2\tunknown station' rejects
    grep -P '^ods_cell_event/day_id=20210601/events\t3\tcolumn time' rejects
    build verify
    ((status == 0))
    build daily DAY=2021-06-01 MAX_REJECTS=50%
    built
}

@test "a warehouse without events needs no stations" {
    raw ods_oidd/day_id=20210601/a "u\t20210601100000\t$AT_7_1"
    build tour DAY=2021-06-01
    ((status == 0))
    build status
    [[ $output == *$SIGHTINGS* && $output != *station* && $output != *cell_event* ]]
}

@test "events go beside another feed under one mask, and a day waits for them as for any feed" {
    echo 'a key of more than sixteen bytes' >key
    raw ods_oidd/day_id=20210601/a "13800000000\t20210601100000\t$AT_7_1"
    raw ods_oidd/day_id=20210602/a "13800000000\t20210602100000\t$AT_7_1"
    stations 202106 '7\t1\t120.030364\t30.349845\t330106\n'
    events 20210601 '13800000000\t20210601104500\t7\t1\n13800000000\t20210601104600\t9\t9\n'
    build tour DAY=2021-06-01 MASK_KEY_FILE=key MAX_REJECTS=50%
    given '' tsv-map --omit-header --keep duration w/dwm/dwm_staypoint_msk_d
    expect 0 '45\n'
    run -1 grep -r --exclude-dir=ods 13800000000 w
    build tour DAY=2021-06-02
    [[ $status == 1 && $stderr == *'there is no data in '*ods_cell_event/day_id=20210602* ]]
}

@test "a day uses the latest month of stations that is not after it" {
    stations 202104 '7\t1\t120.03\t30.34\t330104\n'
    stations 202105 '7\t1\t120.03\t30.34\t330105\n'
    stations 202107 '7\t1\t120.03\t30.34\t330107\n'
    events 20210601 'u\t20210601100000\t7\t1\n'
    build tour DAY=2021-06-01
    [[ $stderr == *'dim_station_m has no month 2021-06'* ]]
    column county_id
    expect 0 '330105\n'
    stations 202106 '7\t1\t120.03\t30.34\t330106\n'
    build tour DAY=2021-06-01
    column county_id
    expect 0 '330106\n'
}

@test "the borders give a county only where it is absent, across datums" {
    square 330106 120.035 30.347 120.036 30.348 # holds the first two stations in GCJ-02 only
    stations 202106 'LAC,Cell ID,longi,lati,county_id\r\n7,1,120.030364,30.349845,\r\n7,2,120.030364,30.349845,330110\r\n7,3,121,31,\r\n'
    events 20210601 'u\t20210601100000\t7\t1\nu\t20210601100000\t7\t2\nu\t20210601100000\t7\t3\n'
    set -- tour DAY=2021-06-01 COUNTY_BORDERS=borders.json BORDERS_DATUM=gcj02 MAX_REJECTS=70%
    build "$@"
    column county_id
    expect 0 '330106\n330110\n'
    build "$@" STATION_DATUM=gcj02
    column county_id
    expect 0 '330110\n'
}

@test "events whose stations are absent, or have no county, fail the build with the cause" {
    events 20210601 'u\t20210601100000\t7\t1\n'
    build tour DAY=2021-06-01
    [[ $status == 1 && $stderr == *'unknown station: ods_station lacks it'* ]]
    stations 202106 'lac\tcell_id\tlongi\tlati\n7\t1\t120.03\t30.34\n'
    build tour DAY=2021-06-01
    [[ $status == 1 && $stderr == *'unknown station'*COUNTY_BORDERS* && ! -e w/dwd/$SIGHTINGS ]]
}

@test "a day's figures stay when its events and stations have been deleted" {
    stations 202106 '7\t1\t120.030364\t30.349845\t330106\n'
    events 20210601 'u\t20210601100000\t7\t1\n'
    build tour DAY=2021-06-01
    rm -r w/ods/ods_cell_event/* w/ods/ods_station/*
    build tour DAY=2021-06-01
    built
    holds $SIGHTINGS "u\t20210601100000\t$AT_7_1"
}
