#!/usr/bin/env bats
load ../suite
load ../warehouse

# A place is a cell and its county. The gate and the peak are 7 km apart, both in the park. The centre
# of the road's cell is 241 m east of the park.
gate='118105030105040 8341003' peak='118165030130040 8341003' road='118200030130040 8341003'
town='118335029715040 8341002' hefei='117210031795040 8340104' shanghai='121480031230040 8310101'

# area PROPERTIES WEST SOUTH EAST NORTH
area() {
    echo "{\"type\":\"Feature\",\"properties\":{$1},\"geometry\":{\"type\":\"Polygon\",\"coordinates\":[[[$2,$3],[$4,$3],[$4,$5],[$2,$5],[$2,$3]]]}}"
}

park() {
    area '"id":"P","name":"黄山"' 118.1 30.1 118.2 30.2
}

collect() {
    echo "{\"type\":\"FeatureCollection\",\"features\":[$(paste -sd,)]}" >w/areas.json
}

# seen WHO PLACE TIME...: sightings on that `day` of June 2021. A time is HHMM, or as the feed has it.
seen() {
    local time folder=w/ods/ods_oidd/day_id=202106${day:-01}
    mkdir -p "$folder"
    for time in "${@:3}"; do
        [ ${#time} != 4 ] || time=202106${day:-01}${time}00
        printf '%s\t%s\t%s\t\t\t\t%s\t\t\t\n' "$1" "$time" "${2#* }" "${2% *}"
    done >>"$folder/a"
}

# lives WHO PLACE
lives() {
    printf '%s\t\t1\t30\t\t\t\t\t\t\t%s\t%s\n' "$1" "${2% *}" "${2#* }" >>w/ods/ods_usertag/month_id=202106/a
}

# scenic [SETTING=VALUE...]: builds, for the first of June unless they say otherwise.
# shellcheck disable=SC2154
scenic() {
    build scenic DAY=2021-06-01 "$@"
    echo "$stderr"
    ((status == 0))
}

# visitors DAY FORMAT: who they are, with their area, visits and minutes.
visitors() {
    given '' tsv-map --omit-header --keep mdn,scenic_id,visits,minutes "w/dws/dws_scenic_visitor_d/day_id=202106$1"
    expect 0 "$2"
}

# hours DAY TEXT: the hours that have visitors, each as HOUR:VISITORS.
hours() {
    awk -F '\t' 'NR > 1 && $4 { print $3 ":" $4 }' w/ads/ads_scenic_h/day_id=202106"$1"/part* | paste -sd ' ' | diff - <(echo "$2")
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p w/ods/ods_usertag/month_id=202106
    lives nobody "$hefei"
    printf '%s\n' SCENIC_AREAS=areas.json ALLOW_MISSING=1 >w/pipehouse.conf
    park | collect
}

@test "a visit runs through the area's cells, and passers-by and residents make none" {
    seen walker "$gate" 0900 && seen walker "$peak" 0920 && seen walker "$gate" 0940
    seen twice "$peak" 0900 1000 1500 1545 && seen twice "$town" 1100 1400
    seen same-hour "$peak" 0900 1005 1050 1130 && seen same-hour "$town" 1025
    seen passer "$peak" 1000 1030
    seen just "$peak" 1000 20210601103001
    seen driver "$peak" 0800 0820 1700 1720 && seen driver "$town" 1200
    seen flicker "$peak" 1300 1325 1340 && seen flicker "$road" 1320
    seen stepper "$peak" 1300 1326 1340 && seen stepper "$road" 1320
    seen silent "$peak" 0100 1301
    seen caller "$peak" 20210601165000,20210601160000
    lives villager "$gate" && seen villager "$peak" 0900 1200
    scenic
    visitors 01 'caller\tP\t1\t50\nflicker\tP\t1\t40\njust\tP\t1\t30\nsame-hour\tP\t2\t105\ntwice\tP\t2\t105\nwalker\tP\t1\t40\n'
    holds ads_scenic_d/day_id=20210601 'P\t黄山\t6\t61.67\t0\t0\t0\t6\n'
    hours 01 '9:3 10:3 11:1 13:1 15:1 16:1'

    scenic SCENIC_PASS_MINUTES=105 SCENIC_GAP_HOURS=13
    visitors 01 'silent\tP\t1\t721\n'
}

@test "a visit goes on through midnight, and no day waits for the next" {
    seen guest "$peak" 2000 2330 && day=02 seen guest "$peak" 0010
    seen owl "$peak" 2340 2355 && day=02 seen owl "$peak" 0020
    seen left "$peak" 2300 2320 && seen left "$town" 2350 && day=02 seen left "$peak" 0100
    seen strayed "$peak" 2320 2340 && day=02 seen strayed "$town" 0010 && day=02 seen strayed "$peak" 0100
    seen caller "$peak" 20210601230000,20210602003000
    day=02 seen late "$peak" 20210601220000 0020
    scenic
    snapshot w/ads >before
    scenic DAY=2021-06-02
    snapshot w/ads | grep day_id=20210601 | diff before -
    visitors 01 'caller\tP\t1\t59\nguest\tP\t1\t210\n'
    hours 01 '20:1 21:1 22:1 23:2'
    visitors 02 'caller\tP\t1\t30\nguest\tP\t1\t10\nowl\tP\t1\t20\n'
    hours 02 '0:3'
}

@test "overlapping areas are counted each alone, and one without visitors has zeros" {
    { park && area '"id":7,"name":"=top()"' 118.16 30.12 118.17 30.14 && area '"id":"T"' 118.3 29.7 118.4 29.8; } | collect
    seen both "$gate" 0900 1200 && seen both "$peak" 1000 1100 && seen both "$town" 1400
    lives villager "$gate" && seen villager "$peak" 1000 1040
    scenic
    [[ $stderr != *'scenic areas'* ]]
    holds ads_scenic_d/day_id=20210601 '7\t=top()\t2\t50.00\t1\t0\t0\t1\nP\t黄山\t1\t180.00\t0\t0\t0\t1\nT\t\\N\t0\t0.00\t0\t0\t0\t0\n'
    given '' groupcount --by scenic_id --distinct hour --sum visitors --omit-header w/ads/ads_scenic_h
    expect 0 '7\t24\t3\nP\t24\t4\nT\t24\t0\n'
}

@test "origins go by city and province, however the county is spelt" {
    { park && area '"id":"X","name":"仙桃"' 113.4 30.3 113.5 30.4; } | collect
    xiantao='113450030350040 429004'
    lives a "$town" && lives b "${town% *} 341002" && lives c "$hefei" && lives d "$shanghai"
    lives f '113300030300040 8429004' && lives g '112900030400040 429005'
    for who in a b c d e; do seen $who "$peak" 0900 1000; done
    for who in f g; do seen $who "$xiantao" 0900 1000; done
    scenic
    holds ads_scenic_d/day_id=20210601 'P\t黄山\t5\t60.00\t2\t1\t1\t1\nX\t仙桃\t2\t60.00\t1\t1\t0\t0\n'
}

# bats test_tags=slow
@test "staff are no visitors once their workplace is known, nor are regulars" {
    lives clerk "$town"
    for day in 01 02 03 04 07; do
        seen clerk "$town" 0500 0700 1900 2200 && seen clerk "$peak" 0900 1100 1300 1500 1700
        seen jogger "$peak" 0600 0700 && seen jogger "$town" 0900
    done
    scenic DAY=2021-06-07 SCENIC_REGULAR_DAYS=6
    visitors 07 'jogger\tP\t1\t60\n'
    scenic DAY=2021-06-07 SCENIC_REGULAR_DAYS=5
    visitors 07 ''
    hours 07 ''
}

# bats test_tags=slow
@test "an area without a tower's cell is named, and the margin and the datum bring one in" {
    { park && area '"id":"T","name":"塔"' 118.3 29.7 118.31 29.71; } | collect
    seen guest "$road" 0900 1000
    scenic SCENIC_MARGIN_METRES=235
    [[ $stderr == *"hold no tower's cell with a sighting (P 黄山; T 塔); SCENIC_MARGIN_METRES widens them"* ]]
    holds ads_scenic_d/day_id=20210601 'P\t黄山\t0\t0.00\t0\t0\t0\t0\nT\t塔\t0\t0.00\t0\t0\t0\t0\n'
    scenic SCENIC_MARGIN_METRES=245
    visitors 01 'guest\tP\t1\t60\n'
    pipehouse status WAREHOUSE=w SCENIC_MARGIN_METRES=245 | grep '^dim_scenic_d.*(T 塔)'

    for n in {10..61}; do area "\"id\":$n,\"name\":\"x\"" 1 1 2 2; done | collect
    scenic
    [[ $stderr == *'(10 x; 11 x; '*'; 59 x; and 2 more)'* ]]

    # In GCJ-02 the road's cell is some 500 m farther east.
    area '"id":"R","name":"路"' 118.206 30.12 118.21 30.14 | collect
    scenic
    visitors 01 ''
    scenic SCENIC_DATUM=gcj02
    visitors 01 'guest\tR\t1\t60\n'
}

@test "a repeated or missing id is refused with its area, and so is a missing file" {
    seen guest "$peak" 0900 1000
    refused() {
        build scenic DAY=2021-06-01 "${@:2}"
        echo "$stderr"
        [[ $status != 0 && $stderr == *"$1"* && ! -e w/ads/ads_scenic_d ]]
    }
    { area '"id":1,"name":"a"' 1 1 2 2 && park && area '"id":"1","name":"b"' 1 1 2 2; } | collect
    refused 'these areas have the same id: 1 a; 1 b.'
    { park && area '"name":"a"' 1 1 2 2 && area '"id":""' 1 1 2 2; } | collect
    refused 'each area needs the property id, and these have none: a; area 3'
    area '"ID":1,"name":"a"' 1 1 2 2 | collect
    refused 'no zone has a property id; there are: ID, name'
    refused 'absent.json' SCENIC_AREAS=absent.json
}

@test "an export rounds the visitors, and hides the small counts alone" {
    { park && area '"id":"G","name":"门"' 118.1 30.1 118.11 30.11 && area '"id":"T","name":"塔"' 118.3 29.7 118.4 29.8; } | collect
    for n in {1..20}; do lives "a$n" "$hefei" && seen "a$n" "$peak" 0900 0950; done
    for n in {1..25}; do lives "b$n" "$shanghai" && seen "b$n" "$peak" 0900 0950; done
    for n in {1..5}; do seen "c$n" "$gate" 1200 1250; done
    scenic
    build export DAY=2021-06-01 TABLE=ads_scenic_d,ads_scenic_h FORMAT=csv OUT=out
    given '' tsv-union --omit-header out/ads_scenic_d
    expect 0 'G\t门\t\t\t0\t0\t0\t\tvisitors,mean_minutes,unknown\nP\t黄山\t50\t50\t0\t20\t25\t\tunknown\nT\t塔\t0\t0\t0\t0\t0\t0\t\n'
    given '' bash -c 'tsv-union out/ads_scenic_h | tsv-where --is scenic_id:P --is-not visitors:0 --omit-header'
    expect 0 'P\t黄山\t9\t45\t\nP\t黄山\t12\t\tvisitors\n'
}

# bats test_tags=slow
@test "without SCENIC_AREAS nothing is built or kept for it, and it can be set after a prune" {
    printf '%s\n' KEEP_RAW_DAYS=1 KEEP_DETAIL_DAYS=1 ALLOW_MISSING=1 >w/pipehouse.conf
    for day in 01 02 03 04; do seen guest "$peak" 1300 1400 && seen guest "$town" 1800; done
    pipehouse backfill WAREHOUSE=w FROM=2021-06-01 TO=2021-06-04 >said 2>&1
    for target in status check prune; do pipehouse $target WAREHOUSE=w DAY=2021-06-04 >>said 2>&1; done
    run -1 grep scenic said
    [ ! -e w/dwd/dwd_res_regn_mergelocation_msk_d/day_id=20210602 ]
    build scenic DAY=2021-06-04
    expect 2 '' 'scenic needs the setting SCENIC_AREAS'

    echo SCENIC_AREAS=areas.json >>w/pipehouse.conf
    for day in 05 06; do
        seen guest "$peak" 1300 1400 && seen guest "$town" 1800
        pipehouse daily WAREHOUSE=w DAY=2021-06-$day
        visitors $day 'guest\tP\t1\t60\n'
        pipehouse prune WAREHOUSE=w DAY=2021-06-$day
    done
    [ ! -e w/dwd/dwd_res_regn_mergelocation_msk_d/day_id=20210604 ]
    pipehouse status WAREHOUSE=w
    pipehouse verify WAREHOUSE=w
}
