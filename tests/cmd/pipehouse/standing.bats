#!/usr/bin/env bats
# Standing, the checks of deliveries, and revisions, as pipehouse-standing(7) describes them.
# shellcheck disable=SC2154,SC2016,SC2086 # bats sets $stderr; scripts and rules are written as text
load ../../suite
load ../../warehouse
load ../../shop

SIGNALLING=dwd_res_regn_mergelocation_msk_d

# stands TABLE FORMAT [SETTING=VALUE...]: the key, standing, reason and as_of of its days, as a task sees them.
stands() {
    mkdir -p $OWN/tasks
    printf '#!/bin/bash\n# Ask.\npipehouse ask standing "$TABLE" | tail -n +2 | cut -f 2-\n' >$OWN/tasks/stands.sh
    build stands "TABLE=$1" "${@:3}"
    expect 0 "$2"
}

# visits [CHECK...]: dwd_visit has those checks, and two feeds. ads_visits counts its rows.
visits() {
    local columns='place text\nat time'
    printf '@partition dt\n%b\n' "$columns" | tee $OWN/ods_gate.schema >$OWN/ods_app.schema
    table dwd_visit "$(printf '@check %s\n' "$@")\n$columns" 'ods/ods_gate/% ods/ods_app/%' \
        'tsv-union --from hive --schema "${0%.sh}.schema" "$@"'
    table ads_visits 'n integer' dwd_visit/% 'groupcount --count n "$@"'
    echo 'shop.sources = ods_gate ods_app' >>$OWN/rules.mk
    echo 'TABLE=ads_visits' >w/pipehouse.conf
}

# visitors DAY [EACH]: in each feed, place and hour, EACH rows (6), of which the last is at minute 59.
visitors() {
    local feed
    for feed in gate app; do
        mkdir -p "w/ods/ods_$feed/dt=$1"
        awk -v day="$1" -v n="${2-6}" 'BEGIN { for (h = 0; h < 24; h++) for (i = 1; i <= n; i++)
            printf "lake\t%s %02d:%02d:00\npeak\t%s %02d:00:00\n", day, h, 59 * i / n, day, h }' >"w/ods/ods_$feed/dt=$1/a"
    done
}

# lose PATTERN DAY [FEED]
lose() {
    sed -i -E "/$1/d" w/ods/ods_${3-*}/dt="$2"/a
}

usual_days() {
    visits 'rows 1' 'day at' 'hours at' 'usual place'
    for day in 2021-06-0{1..4}; do visitors "$day"; done
}

# sightings DAY HOUR...: 40 people from Hefei are in Huangshan then, or in COUNTY and GRID.
sightings() {
    mkdir -p "w/ods/ods_oidd/day_id=${1//-/}" "w/ods/ods_usertag/month_id=${1:0:4}${1:5:2}"
    printf 'p%s\t\t1\t30\t\t\t\t\t\t\t117210031795040\t340104\n' {1..40} >"w/ods/ods_usertag/month_id=${1:0:4}${1:5:2}/a"
    for hour in "${@:2}"; do
        printf "p%s\\t${1//-/}${hour}5900\\t${COUNTY-341002}\\t\\t\\t\\t${GRID-118335029715040}\\t\\t\\t\\n" {1..40}
    done >"w/ods/ods_oidd/day_id=${1//-/}/a"
}

@test "a partition is final, provisional, out of date or not built" {
    sum_of ads_soon 'dwd_sale/% $$(call next,2,dwd_sale)'
    build shop FROM=2021-06-01 TO=2021-06-02
    stands ads_soon '2021-06-01\tprovisional\tthe days up to 2021-06-03 may revise it\t\\N\n' DAY=2021-06-01
    build shop DAY=2021-06-04
    raw ods_sale/dt=2021-06-04/b 'tea\t1.00\n'
    stands dwd_sale '2021-06-02\tfinal\t\t\\N\n2021-06-03\tnot built\tthere is no raw data for it\t\\N
2021-06-04\tout of date\tits raw files changed\t\\N\n' FROM=2021-06-02 TO=2021-06-04
    stands ads_soon '2021-06-01\tfinal\t\t\\N\n' DAY=2021-06-01
}

@test "a stale table names the first cause, a later day makes none stale, and incomplete wins" {
    sum_of ads_soon 'dwd_sale/% $$(call next,1,dwd_sale)'
    sum_of ads_then ads_soon/%
    sed -i s/=price/=paid/ $OWN/ads_then.sh
    sum_of ads_before '$$(call previous,dwd_sale)'
    build shop FROM=2021-06-01 TO=2021-06-04 ALLOW_MISSING=1
    raw ods_sale/dt=2021-06-02/b 'tea\t1.00\n'
    raw ods_sale/dt=2021-06-03/b 'tea\t1.00\n'
    stands ads_then '2021-06-01\tprovisional\tlater days have changed, and may revise it\t\\N
2021-06-02\tout of date\tits raw files changed\t\\N
2021-06-03\tincomplete\tmissing feed ods_sale\t\\N\n' FROM=2021-06-01 TO=2021-06-03
    stands ads_before '2021-06-03\tout of date\tdwd_sale 2021-06-02: its raw files changed\t\\N\n' DAY=2021-06-03
}

@test "a missing feed is inherited on its day and through a window, but not through a running state" {
    sum_of ads_day dwd_sale/%
    sum_of ads_window '$$(call last,2,dwd_sale)'
    sum_of ads_before 'dwd_sale/% $$(call previous,dwd_sale)'
    build shop FROM=2021-06-01 TO=2021-06-04 ALLOW_MISSING=1
    stands ads_day '2021-06-03\tincomplete\tmissing feed ods_sale\t\\N\n2021-06-04\tfinal\t\t\\N\n' FROM=2021-06-03 TO=2021-06-04
    stands ads_window '2021-06-04\tincomplete\tdwd_sale 2021-06-03: missing feed ods_sale\t\\N\n' DAY=2021-06-04
    stands ads_before '2021-06-04\tfinal\t\t\\N\n' DAY=2021-06-04
    stands ads_window '2021-06-04\tfinal\t\t\\N\n' DAY=2021-06-04 ACCEPT_DAYS=2021-06-03
}

@test "lost hours, groups and feeds, another day's rows and an empty day are built, marked, and named once" {
    usual_days
    for day in 2021-06-0{5..9} 2021-06-10; do visitors "$day"; done
    lose ' (1[2-9]|2.):' 2021-06-05
    lose '^peak' 2021-06-06
    lose '^lake.* (0.|1[0-5]):' 2021-06-07 app
    cp w/ods/ods_gate/dt=2021-06-0{4,8}/a
    lose . 2021-06-09
    build backfill FROM=2021-06-01 TO=2021-06-10
    [[ $status == 0 && $(grep -c 'dwd_visit/dt=2021-06-0[5-9] is incomplete' <<<"$stderr") == 5 ]]
    stands ads_visits '2021-06-04\tfinal\t\t\\N
2021-06-05\tincomplete\thardly any rows in any feed from 12:00 to 24:00\t\\N
2021-06-06\tincomplete\thardly any rows of place peak in any feed\t\\N
2021-06-07\tincomplete\thardly any rows of place lake in ods_app from 00:00 to 16:00\t\\N
2021-06-08\tincomplete\trows of another day in ods_gate\t\\N
2021-06-09\tincomplete\tno data\t\\N
2021-06-10\tfinal\t\t\\N\n' FROM=2021-06-04 TO=2021-06-10
    holds ads_visits/dt=2021-06-05 '288\n'
    build backfill FROM=2021-06-01 TO=2021-06-10
    expect 0 ''
}

@test "a quiet day, a crowd, people who are elsewhere, and a weekly day off are whole" {
    usual_days
    visitors 2021-06-05 2
    visitors 2021-06-06 90
    visitors 2021-06-07
    sed -i s/peak/lake/ w/ods/*/dt=2021-06-07/a
    build backfill FROM=2021-06-01 TO=2021-06-07
    [[ $status == 0 && -z $stderr ]]

    for day in 2021-06-{08..22}; do visitors "$day"; done
    for day in 2021-06-{08,15,22}; do lose '^peak' "$day"; done
    build backfill FROM=2021-06-08 TO=2021-06-22
    [[ $stderr == *06-08*06-15* && $stderr != *06-22* ]]
}

@test "the days of a few people are no measure of another day" {
    for day in 2021-06-0{1..3}; do sightings "$day" 09 13 17; done
    sightings 2021-06-04 09
    sed -i 's/^p[0-9]*/p1/' w/ods/ods_oidd/*/a
    build backfill FROM=2021-06-01 TO=2021-06-04 TABLE=$SIGNALLING
    [[ $status == 0 && -z $stderr ]]
}

@test "a short holiday of a small place is no measure of the days after it" {
    visits 'hours at'
    visitors 2021-06-01 1
    visitors 2021-06-02
    visitors 2021-06-03
    visitors 2021-06-04 1
    lose ' (0.|1[^2]|2.):' 2021-06-04
    build backfill FROM=2021-06-01 TO=2021-06-04
    [[ $status == 0 && -z $stderr ]]
}

@test "a verdict does not depend on the order of builds, outlives prune, and is lifted at once by ACCEPT_DAYS" {
    usual_days
    lose '^peak' 2021-06-04
    build shop DAY=2021-06-04
    stands ads_visits '2021-06-04\tfinal\t\t\\N\n' DAY=2021-06-04
    build shop FROM=2021-06-01 TO=2021-06-03
    built {dwd_visit,ads_visits}/dt=2021-06-0{1..3}
    mv w nightly
    mkdir w
    cp -r nightly/{ods,pipelines,pipehouse.conf} w
    build shop FROM=2021-06-01 TO=2021-06-04 THREADS=1
    same_tables w nightly

    rm -r w/ods/ods_sale
    build prune DAY=2021-06-30 KEEP_RAW_DAYS=1 KEEP_DETAIL_DAYS=1
    [ ! -e w/dwd/dwd_visit/dt=2021-06-04 ]
    for accepted in '' 2021-06 2021-06-01..2021-06-03 dwd_sale/2021-06-04; do
        stands ads_visits '2021-06-04\tincomplete\thardly any rows of place peak in any feed\t\\N\n' DAY=2021-06-04 ACCEPT_DAYS=$accepted
    done
    for accepted in '2021-05-01, 2021-06-04' 2021-06-01..2021-06-09 dwd_visit/2021-06-04; do
        stands ads_visits '2021-06-04\tfinal\t\t\\N\n' DAY=2021-06-04 "ACCEPT_DAYS=$accepted"
    done
    build status ACCEPT_DAYS=yesterday
    expect 2 '' 'ACCEPT_DAYS takes days'
}

@test "a snapshot that falls to nothing is incomplete, by day or by month" {
    raw ods_user_info/dt=2021-06-01/a '1\tann\t\t\t\t\t2021-06-01 08:00:00\n'
    raw ods_user_info/dt=2021-06-02/a ''
    raw ods_usertag/month_id=202105/a 'p\t\t1\t30\t\t\t\t\t\t\t117210031795040\t340104\n'
    raw ods_usertag/month_id=202106/a ''
    build backfill FROM=2021-05-31 TO=2021-06-02 TABLE=dim_usertag_msk_m
    expect 0 "${output}" 'dim_usertag_msk_m/month_id=202106 is incomplete: hardly any rows'
    build backfill FROM=2021-06-01 TO=2021-06-02 TABLE=dwd_user_info
    stands dwd_user_info '2021-06-01\tfinal\t\t\\N\n2021-06-02\tincomplete\thardly any rows in ods_user_info\t\\N\n' FROM=2021-06-01 TO=2021-06-02
}

@test "an hour of web logs that never came makes its day incomplete" {
    for hour in 2021-06-0{1..4}/hour={08,09}; do raw "ods_web_log/day=$hour/a" "$(printf '/shop/%s\\n' {1..12})"; done
    rm -r w/ods/ods_web_log/day=2021-06-04/hour=08
    build web FROM=2021-06-01 TO=2021-06-04
    [[ $stderr == *'dwd_web_log/day=2021-06-04 is incomplete'* && $(wc -l <<<"$stderr") -le 2 ]]
    stands ads_web_log '2021-06-04/09\tincomplete\thardly any rows in ods_web_log from 00:00 to 09:00\t\\N\n' DAY=2021-06-04
}

@test "accepted values and references are checked in every row, and again when the other table changes" {
    printf '@partition dt\nname text\n' >$OWN/ods_item.schema
    table dim_item 'name text' ods/ods_item/% 'tsv-union --from hive --schema "${0%.sh}.schema" "$@"'
    printf '@check values price 1, 2 "10"  -- the list\n@check references item dim_item name\n' >>$OWN/dwd_sale.schema
    raw ods_item/dt=2021-06-01/a 'tea\ntea\n'
    raw ods_item/dt=2021-06-02/a 'tea\n'
    raw ods_item/dt=2021-06-04/a 'tea\n'
    raw ods_sale/dt=2021-06-02/b 'tea\t\\N\n'
    build shop FROM=2021-06-01 TO=2021-06-02
    stands dwd_sale '2021-06-01\tincomplete\tin 1 of its rows, dwd_sale.item is not in dim_item\t\\N\n2021-06-02\tfinal\t\t\\N\n' FROM=2021-06-01 TO=2021-06-02
    raw ods_item/dt=2021-06-01/b 'silk\n'
    build shop DAY=2021-06-01
    stands dwd_sale '2021-06-01\tfinal\t\t\\N\n' DAY=2021-06-01
    build shop DAY=2021-06-04 COMPRESS=lzo
    [[ $stderr == *'in 1 of its rows, dwd_sale.price is not an accepted value'* ]]
}

@test "a faulty check is refused with its file and line" {
    cp $OWN/dwd_sale.schema good
    while IFS='|' read -r check fault; do
        cat good - <<<"@check $check" >$OWN/dwd_sale.schema
        build check
        expect 2 '' "shop/dwd_sale.schema:4: $fault"
    done <<'END'
unique item|not rows, usual
rows many|not a number
rows 1 2|the check has a word too many
usual colour|dwd_sale has no such column
values price|the check is not complete
values price cheap|a value of price
values item "tea|a quote is not closed
references item ods_sale|not another table
END
    cp good $OWN/dwd_sale.schema
    echo '@check usual' >>$OWN/ods_sale.schema
    build check
    expect 2 '' 'shop/ods_sale.schema:4: a check belongs'
}

@test "a rule is given the holes of its day, and is built again when they change" {
    usual_days
    table ads_holes 'hour integer\nplace text\nfeed text' '$$(call holes,dwd_visit) dwd_visit/% $$(call previous,dwd_visit)' 'cat "$1"'
    lose ' (22|23):' 2021-06-04
    lose '^peak' 2021-06-04 app
    for day in 2021-06-0{1..3}; do visitors "$day" 20; done
    build shop DAY=2021-06-04 TABLE=ads_holes
    holds ads_holes/dt=2021-06-04 "$(printf '%s\\t\\\\N\\t\\\\N\\n' 22 23)$(printf '%s\\tpeak\\tods_app\\n' {0..21})"
    lose '^peak' 2021-06-01 app
    lose '^peak' 2021-06-02 app
    build shop DAY=2021-06-04 TABLE=ads_holes
    holds ads_holes/dt=2021-06-04 '22\t\\N\t\\N\n23\t\\N\t\\N\n'
    [[ $output != *dwd_visit/dt=2021-06-04* ]]
}

@test "a trip goes on across hours that the feed has lost" {
    for day in 2021-06-0{1..3}; do COUNTY=340104 GRID=117210031795040 sightings "$day" 01 05 09 13 17 21; done
    sightings 2021-06-04 01 05 09 13 17 21
    sightings 2021-06-05 01
    sightings 2021-06-06 21
    sightings 2021-06-07 01 05 09 13 17 21
    build trips DAY=2021-06-07
    [[ $stderr == *'day_id=20210605 is incomplete'*'day_id=20210606 is incomplete'* ]]
    given '' sh -c 'tsv-where --is level:city w/ads/ads_visitor_d | groupcount --sum n=arrivals'
    expect 0 'n\n40\n'
}

# In the first zone it is still that day, when in the second it is over.
@test "today so far is provisional as of its last full hour, and incomplete if no more comes" {
    export TZ=WEST+12
    today=$(date +%F)
    for back in 1 2 3; do sightings "$(date -d "$today -$back days" +%F)" 09 12 14 19 22; done
    sightings "$today" 09 12 14
    printf 'p1\t%s\t341002\t\t\t\t118335029715040\t\t\t\n' "${today//-/}"{151000,225900} >>"w/ods/ods_oidd/day_id=${today//-/}/a"
    build trips "DAY=$today"
    [[ $status == 0 && $stderr != *incomplete* ]]
    stands dwm_stay_d "$today\\tprovisional\\tits day is not over\\t15:00\\n" "DAY=$today"

    export TZ=EAST-14
    build trips "DAY=$today"
    [[ $output == *dwm_trip_d* && $stderr == *'is incomplete: hardly any rows in any feed from 16:00 to 24:00'* ]]
    build status "DAY=$today" "SINCE=$today"
    [[ $output == *'no rows came in any feed after 15:00'* ]]
    sightings "$today" 09 12 14 19 22
    build trips "DAY=$today"
    stands dwm_stay_d "$today\\tfinal\\t\\t\\\\N\\n" "DAY=$today"
}

@test "revisions says why a figure changed, and by how much" {
    echo 'RATE number 1' >$OWN/settings
    table ads_paid 'paid decimal(2)' 'dwd_sale/% $$(call next,1,dwd_sale)' 'tsv-map --calc "price=price * $RATE" "$@" | groupcount --sum paid=price'
    build shop DAY=2021-06-01
    build shop DAY=2021-06-02
    raw ods_sale/dt=2021-06-01/b 'tea\t0.50\n'
    build shop DAY=2021-06-01
    echo RATE=2 >w/pipehouse.conf
    build shop DAY=2021-06-01
    sed -i 's/\* /* 10 * /' $OWN/ads_paid.sh
    build shop DAY=2021-06-01
    build shop DAY=2021-06-01 COMPRESS=lzo
    pipehouse revisions WAREHOUSE=w DAY=2021-06-01 >list
    diff <(cut -f 1,2,4- list) <(printf 'table\tpartition\twhy\tdetail\tcolumn\tbefore\tafter\tchange\n'
        printf 'ads_paid\tdt=2021-06-01\t%b\n' 'revision\tdwd_sale/dt=2021-06-02\tpaid\t3.00\t13.00\t10.00' \
            'late file\tods_sale/dt=2021-06-01\tpaid\t13.00\t13.50\t0.50' 'setting\tRATE\tpaid\t13.50\t27.00\t13.50' \
            'upgrade\tshop/ads_paid.sh\tpaid\t27.00\t270.00\t243.00')
    [ "$(cut -f 3 list | grep -cE '^[0-9-]{10} [0-9:]{8}$')" = 4 ]
    given '' sh -c 'pipehouse revisions WAREHOUSE=w TABLE=dwd_sale | cut -f 6-'
    expect 0 'column\tbefore\tafter\tchange\n(rows)\t2\t3\t1\n'
    given '' sh -c 'pipehouse revisions WAREHOUSE=w DAY=2021-06-04 | wc -l'
    expect 0 '1\n'
}

@test "revisions shows no exact number of people" {
    echo @people >>$OWN/dwd_sale.schema
    table ads_buyers 'n integer' dwd_sale/% 'groupcount --count n "$@"'
    build shop DAY=2021-06-01
    for count in 3 37; do
        raw "ods_sale/dt=2021-06-01/$count" "$(seq -f 'p%g\t1\n' -s '' "$count")"
        build shop DAY=2021-06-01
    done
    given '' sh -c 'pipehouse revisions WAREHOUSE=w | cut -f 7-'
    expect 0 'before\tafter\tchange\n\\N\t\\N\t\\N\n\\N\t\\N\t40\n'
    given '' sh -c 'pipehouse revisions WAREHOUSE=w SUPPRESS=0 | cut -f 7-'
    expect 0 'before\tafter\tchange\n2\t5\t3\n5\t42\t37\n'
}

# bats test_tags=slow
@test "random holes in generated weeks are flagged, and whole days are not" {
    python3 "$ROOT/tests/property/holes.py" 2 8 4000
}
