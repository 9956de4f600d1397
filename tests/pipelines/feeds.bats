#!/usr/bin/env bats
# Signalling as carriers deliver it: events by station, and a real file through an adapter.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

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
    build tour DAY=2021-06-02 MASK_KEY_FILE=key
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

@test "an adapter may serve events and stations too" {
    mkdir -p w/pipelines/feeds
    echo 'tsv-map --time time=ts:epoch --zone Asia/Shanghai --rename mdn=imsi,lac=tac,cell_id=eci "$@"' \
        >w/pipelines/feeds/ods_cell_event.sh
    echo 'tsv-map --rename lac=tac,cell_id=eci,longi=x,lati=y "$@"' >w/pipelines/feeds/ods_station.sh
    square 330106 120 30 121 31
    stations 202106 'tac\teci\tx\ty\n7\t1\t120.030364\t30.349845\n'
    events 20210601 'ts\ttac\teci\timsi\n1622512800\t7\t1\tback\\\\slash\n'
    build tour DAY=2021-06-01 COUNTY_BORDERS=borders.json
    holds $SIGHTINGS "back\\\\\\\\slash\t20210601100000\t$AT_7_1"
}

@test "changed borders rebuild the stations and their days" {
    square 330106 120 30 121 31
    stations 202106 '7\t1\t120.03\t30.34\t\\N\n'
    events 20210601 'u\t20210601100000\t7\t1\n'
    build tour DAY=2021-06-01 COUNTY_BORDERS=borders.json
    square 330110 120 30 121 31
    build tour DAY=2021-06-01 COUNTY_BORDERS=borders.json
    column county_id
    expect 0 '330110\n'
}

@test "five real days of Hangzhou are loaded at once, and built through an adapter" {
    needs_test_data hangzhou
    mkdir -p w/pipelines/feeds
    cp "$DATA/hangzhou/counties-gcj02.geojson" w/pipelines/feeds/counties.json
    cat >w/pipelines/feeds/ods_oidd.sh <<'END'
set -euo pipefail
tsv-map --const mdn=volunteer --calc "start_time=concat(DAYS, lpad(TIMES, 6, '0'))" --grid grid_id=CELLLNG,CELLLAT "$@" |
    zonefind --zones "${0%/*}/counties.json" --zones-datum gcj02 --point CELLLNG,CELLLAT --take county_id=adcode
END
    build load TABLE=ods_oidd SOURCE="$DATA/hangzhou/signalling.csv" SPLIT=DAYS
    build backfill FROM=2021-10-25 TO=2021-10-29
    [[ $status == 0 && -z $stderr ]]
    given '' groupcount --by county_id --omit-header w/dwd/$SIGHTINGS
    expect 0 '330102\t688\n330103\t1072\n330104\t2149\n330105\t1945\n330106\t4606\n330108\t73\n330109\t1358\n330110\t1450\n'
    tsv-union --partitions w/dwd/$SIGHTINGS | tsv-where --test 'substr(start_time, 1, 8) = day_id' |
        groupcount --by day_id --omit-header >days
    tail -n +2 "$DATA/hangzhou/signalling.csv" | cut -d , -f 1 | sort | uniq -c | awk '{ print $2 "\t" $1 }' | diff - days
}
