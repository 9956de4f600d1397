#!/usr/bin/env bats
# History survives deleting, damage and upgrades, as pipehouse-warehouse(5) promises.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; rules are written as text
load ../../suite
load ../../warehouse

# pay DAY USER...: those users' payments on that day of June.
pay() {
    local user rows=
    for user in "${@:2}"; do rows+="$1$user\tx\t1\t$user\ty\t5.00\ttea\talipay\t2021-06-0$1 10:00:00\n"; done
    raw "ods_payment_info/dt=2021-06-0$1/a" "$rows"
}

payers() {
    build mall "DAY=2021-06-0$1" TABLE=ads_pay_user_count,ads_user_last_pay "${@:2}"
}

three_days() {
    pay 1 11 && pay 2 11 12 && pay 3 11 12 13
    payers 3
    holds ads_pay_user_count '1\n1\n1\n'
}

@test "when the oldest days are deleted in all layers, later days are kept and the next goes on from them" {
    three_days
    rm -r w/*/*/dt=2021-06-0[12]
    pay 4 11 14
    payers 4
    holds ads_pay_user_count '1\n1\n'
    pipehouse status WAREHOUSE=w | grep -P '^ads_user_last_pay\tdt=2021-06-03\tretired\t.*ads_user_last_pay/dt=2021-06-02 is gone'
    rm -r w/.state
    payers 4
    holds ads_pay_user_count '1\n1\n'
}

@test "a day that needs what is gone fails with the ways out, and FORCE=1 says what it gives up" {
    three_days
    rm -r w/*/*/dt=2021-06-03
    pay 4 13
    payers 4 ALLOW_MISSING=1
    [[ $status == 1 && $stderr == *'ads_user_last_pay/dt=2021-06-03 is gone'*SINCE*'FORCE=1 DAY=2021-06-04'* ]]
    [ ! -e w/ads/ads_pay_user_count/dt=2021-06-04 ]
    payers 4 FORCE=1
    [[ $status == 0 && $stderr == *'gives up'*ads_user_last_pay/dt=2021-06-03* ]]
    pay 5 13 15
    payers 5
    holds ads_pay_user_count '1\n1\n1\n1\n'
}

@test "a correction that cannot reach a kept day fails the build, and status shows it" {
    three_days
    rm -r w/{ods,dwd,dws}/*/dt=2021-06-02
    pay 1 11 12
    payers 3
    [[ $status == 1 && $stderr == *'dt=2021-06-02 is kept, but it lacks the change to ads_user_last_pay/dt=2021-06-01'* ]]
    pipehouse status WAREHOUSE=w | grep 'retired.*lacks the change'
    pay 1 11
    payers 2
    ((status == 0))
}

@test "a straggler does not replace a day whose raw files and detail were deleted" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n/shop/b\n'
    build web DAY=2021-06-01
    rm -r w/{ods,dwd,dws}/*/*
    raw ods_web_log/day=2021-06-01/hour=09/late '/shop/c\n'
    build web DAY=2021-06-01
    built
    [[ $stderr == *'does not take the new files of ods_web_log/day=2021-06-01/hour=09'* ]]
    build web DAY=2021-06-01 FORCE=1
    holds ads_web_log 'c\t1\t1\n'
}

@test "raw files that come back, or are packed in their place, are still the day's" {
    folder=w/ods/ods_web_log/day=2021-06-01/hour=09
    raw "${folder#w/ods/}/a" '/shop/a\n'
    raw "${folder#w/ods/}/wrong" '/shop/b\n'
    build web DAY=2021-06-01
    mv w/ods away
    build web DAY=2021-06-01
    mv away w/ods
    rm $folder/wrong
    gzip $folder/a
    build web DAY=2021-06-01
    holds ads_web_log 'a\t1\t1\n'
}

@test "a raw file that is packed in its place is still there, under any ending that is read" {
    folder=w/ods/ods_web_log/day=2021-06-01/hour=09
    raw "${folder#w/ods/}/a" '/shop/a\n'
    build web DAY=2021-06-01
    gzip --suffix .GZIP $folder/a
    raw "${folder#w/ods/}/b" '/shop/a\n'
    build web DAY=2021-06-01
    holds ads_web_log 'a\t2\t1\n'
}

@test "a day that is deleted in all layers may be delivered anew" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n'
    build web DAY=2021-06-01
    rm -r w/*/*/day=*
    raw ods_web_log/day=2021-06-01/hour=09/b '/shop/b\n'
    build web DAY=2021-06-01
    holds ads_web_log 'b\t1\t1\n'
}

@test "a subject that is built alone does not empty a table that another one rests on" {
    three_days
    rm -r w/{ods,dwd}/*/dt=2021-06-02
    build daily DAY=2021-06-02 TABLE=dwd_payment_info ALLOW_MISSING=1
    built
}

@test "a damaged input is made again if it can be, and otherwise stops the build" {
    three_days
    part=w/ads/ads_user_last_pay/dt=2021-06-03/part-00000.tsv
    sed -i s/^11/91/ $part
    pay 4 11
    payers 4
    [[ $status == 0 && $output == *'dt=2021-06-03'*'(its file part-00000.tsv is damaged)'* ]]
    holds ads_pay_user_count/dt=2021-06-04 '0\n'

    rm -r w/{ods,dwd,dws}/*/dt=2021-06-04
    sed -i s/^11/91/ ${part/03/04}
    pay 5 11
    payers 5
    [[ $status == 1 && $stderr == *'ads_user_last_pay/dt=2021-06-04: its file part-00000.tsv is damaged'* ]]
    [ ! -e w/ads/ads_pay_user_count/dt=2021-06-05 ]
    build export TABLE=ads_user_last_pay DAY=2021-06-04 FORMAT=hive OUT=out SUPPRESS=0
    expect 1 '' 'is damaged'
}

@test "a stray file in a stored partition is not read" {
    three_days
    printf 'user_id\tpay_date\n14\t2021-06-03\n' >w/ads/ads_user_last_pay/dt=2021-06-03/part-00000.tsv.bak
    pay 4 14
    payers 4
    [[ $stderr == *'part-00000.tsv.bak is not in the manifest'* ]]
    holds ads_pay_user_count/dt=2021-06-04 '1\n'
}

@test "verify finds a partition whose input has other rows now" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n'
    build web DAY=2021-06-01
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/b\n'
    build web DAY=2021-06-01 TABLE=dws_web_log
    build verify
    expect 1 '3 partitions checked, 1 faults\n' 'was made from other rows than dws_web_log/day=2021-06-01/hour=09 has now'
}

@test "a new table starts from the days that are left, and says so" {
    three_days
    rm -r w/{ods,dwd}/*/dt=2021-06-01
    mkdir -p w/pipelines/own
    printf '@partition dt\npayments integer\n' >w/pipelines/own/ads_so_far.schema
    echo 'groupcount --count payments "$@"' >w/pipelines/own/ads_so_far.sh
    printf 'ads_so_far/%%: dwd_payment_info/%% $$(call history,dwd_payment_info)\n\t$(call build,own/ads_so_far.sh)\n' \
        >w/pipelines/own/rules.mk
    build own DAY=2021-06-03
    [[ $status == 0 && $stderr == *'starts from what is there'*dwd_payment_info/dt=2021-06-01* ]]
    pay 4 11
    build own DAY=2021-06-04
    holds ads_so_far '2\n5\n6\n'
}

@test "prune deletes what is old, keeps what is not built or is needed, and says why" {
    three_days
    pipehouse mall WAREHOUSE=w DAY=2021-06-03
    build prune DAY=2021-07-01
    expect 0 'Nothing is pruned, since neither KEEP_RAW_DAYS nor KEEP_DETAIL_DAYS is set.\n'
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/a\n'
    printf 'KEEP_RAW_DAYS=3\nKEEP_DETAIL_DAYS=7\n' >w/pipehouse.conf
    snapshot w/ads | grep -v last_pay >figures
    snapshot w >before
    build prune DAY=2021-06-05 DRY_RUN=1
    snapshot w | diff before -
    expect 0 'would delete ods_payment_info/dt=2021-06-01\nkept ods_web_log/day=2021-06-01/hour=09: nothing has been built from it\n'

    build prune DAY=2021-07-01
    [[ $output == *'kept dwm_known_mid/dt=2021-06-03: the next build needs it'* ]]
    [ -z "$(find w/ods/ods_payment_info w/dwd w/dws/dws_user_action -type f)" ]
    snapshot w/ads | grep -v last_pay | diff figures -
    [ "$(ls w/ads/ads_user_last_pay)" = dt=2021-06-03 ]
    pay 4 11 14
    build mall DAY=2021-06-04
    holds ads_pay_user_ratio/dt=2021-06-04 '4\t0\t\\N\n'
    pipehouse verify WAREHOUSE=w
}

@test "prune waits for a subject that is behind, but not for one that was never built" {
    three_days
    build mall DAY=2021-06-03
    build prune DAY=2021-06-04 KEEP_RAW_DAYS=1 DRY_RUN=1
    expect 0 'would delete ods_payment_info/dt=2021-06-01\nwould delete ods_payment_info/dt=2021-06-02\n'
    build growth DAY=2021-06-01
    build prune DAY=2021-06-04 KEEP_RAW_DAYS=1
    [[ $output == 'deleted ods_payment_info/dt=2021-06-01'$'\n''kept ods_payment_info/dt=2021-06-02: ads_'* ]]
}

@test "prune keeps the raw data of a damaged day, and follows no link" {
    for day in 1 2; do raw "ods_web_log/day=2021-06-0$day/hour=09/a" '/shop/a\n'; done
    mv w/ods/ods_web_log/day=2021-06-02 elsewhere
    ln -s "$PWD/elsewhere" w/ods/ods_web_log/day=2021-06-02
    build web FROM=2021-06-01 TO=2021-06-02
    sed -i 2s/a/b/ w/dwd/*/day=2021-06-01/*/part*
    build prune DAY=2021-07-01 KEEP_RAW_DAYS=1
    [[ $status == 0 && $output != *deleted* && $output == *'behind a symbolic link'* && -s elsewhere/hour=09/a ]]
}

@test "detail that was pruned is made again only for a correction or when it is asked for" {
    three_days
    pipehouse mall WAREHOUSE=w DAY=2021-06-03
    build prune DAY=2021-06-04 KEEP_DETAIL_DAYS=1
    build mall DAY=2021-06-03
    built
    pay 1 11 12
    build mall DAY=2021-06-03
    holds ads_pay_user_count '2\n0\n1\n'
}

# tests/release-1/make wrote this warehouse with release 1.0.0.
@test "a warehouse of the first release opens whole, with its retired days" {
    tar -xzf "$ROOT/tests/release-1/warehouse.tar.gz"
    cp -r w old
    pipehouse verify WAREHOUSE=w
    build backfill FROM=2018-05-01 TO=2018-05-04
    [[ $status == 0 && $stderr == *'an edit or an upgrade changed their scripts'* ]]
    pipehouse verify WAREHOUSE=w
    while IFS=$'\t' read -r table place; do
        diff -r {old,w}/"${table:0:3}/$table/$place"
    done <retired
    # The rules of trips have been corrected since. Every other table has the rows that it had.
    (cd old && find . -name 'part*' | grep -vE 'trip|stay_d|visitor|flow|presence|usual') >parts
    (($(wc -l <parts) > 80))
    while read -r part; do cmp {old,w}/"$part"; done <parts
    for table in ads_pay_user_ratio ads_new_mid_count; do
        diff {w/ads,never-retired}/$table/dt=2018-05-04/part-00000.tsv
    done
    [ -s w/ads/ads_visitor_d/day_id=20180504/part-00000.tsv ]
}

# bats test_tags=slow
@test "random deliveries, deletions, damage, prunes and kills never change a figure in silence" {
    python3 "$ROOT/tests/property/history.py" 2 7
}

# bats test_tags=slow
@test "a warehouse that is pruned daily has, after 60 days, the figures of one that never was" {
    for subject in tour:300 mall:30; do
        "$BUILD/libexec/generate" all "${subject%:*}" 7 "${subject#*:}" 2018-04-01 60
    done
    pipehouse backfill WAREHOUSE=clean ODS=all FROM=2018-04-01 TO=2018-05-30 >/dev/null
    mkdir -p w/ods && cp -r all/ods_usertag w/ods
    printf 'KEEP_RAW_DAYS=3\nKEEP_DETAIL_DAYS=7\n' >w/pipehouse.conf
    for n in {0..59}; do
        day=$(date -u -d "2018-04-01 $n days" +%F)
        (cd all && cp -r --parents ./*/{dt="$day",day_id="${day//-/}"} ../w/ods)
        pipehouse daily WAREHOUSE=w "DAY=$day" >/dev/null
        pipehouse prune WAREHOUSE=w "DAY=$day" >/dev/null
    done
    diff -r -x ads_user_last_pay clean/ads w/ads
    diff -r {clean,w}/ads/ads_user_last_pay/dt=2018-05-30
    # A late file for May 27 would revise the 28 days before it, and with them the people of April.
    find w/{dwd,dwm,dws,dim} -name '*=2018*0[45]*' | grep -vP '05-?(2[3-9]|30)$' | cut -d / -f 3 | sort -u >kept
    diff kept <(printf '%s\n' dim_usertag_msk_m dwm_{flow_d,presence_h,trip_d,trip_revision_d,visitor_d} dws_{flow,visitor}_d)
    [ "$(cd w/dwm/dwm_trip_d && echo *=201804*)" = "$(echo day_id=201804{29,30})" ]
    [ "$(cd w/ods/ods_oidd && echo *)" = "$(echo day_id=201805{27..30})" ]
}

# tests/release-2/make wrote this warehouse.
@test "a warehouse that the second release built and pruned goes on with the same figures" {
    tar -xzf "$ROOT/tests/release-2/warehouse.tar.gz"
    cp -r w old
    pipehouse verify WAREHOUSE=w
    pipehouse daily WAREHOUSE=w DAY=2018-05-06
    pipehouse verify WAREHOUSE=w
    while IFS=$'\t' read -r table place; do
        diff -r {old,w}/"${table:0:3}/$table/$place"
    done <retired
    pipehouse status WAREHOUSE=w | tsv-where --is state:missing >missing
    given '' tsv-where --test "remark NOT LIKE 'it was deleted%'" --omit-header missing
    expect 0 ''
    # The rules of trips have been corrected since.
    (cd next && find . -name 'part*' | grep -vE 'visitor|flow|presence|origin') >parts
    (($(wc -l <parts) > 80))
    while read -r part; do cmp {next,w/ads}/"$part"; done <parts
    [ -s w/ads/ads_visitor_d/day_id=20180506/part-00000.tsv ]
}
