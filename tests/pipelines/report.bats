#!/usr/bin/env bats
# What reaches the report's file. tests/browser has what a reader sees of it.
load ../suite
load ../warehouse

# visitors NAME COUNT GENDER COUNTY GRID: people from Hefei who spend 2018-05-03 in that cell.
visitors() {
    mkdir -p w/ods/ods_oidd/day_id=20180503 w/ods/ods_usertag/month_id=201805
    seq -f "SECRET-$1-%g" "$2" >people
    sed "s/$/\t20180503080000,20180503200000\t$4\t\t\t\t$5\t\t\t/" people >"w/ods/ods_oidd/day_id=20180503/$1"
    sed "s/$/\tn\t$3\t30\ti\t1\tb\t1\t1\t1\t117210031795040\t8340104/" people >"w/ods/ods_usertag/month_id=201805/$1"
}

# 100 tourists in one county, three of them in a cell of their own, and 7 in another.
tourists() {
    visitors men 60 1 8310101 121485031245040
    visitors women 37 2 8310101 121485031245040
    visitors others 3 '\\N' 8310101 121445031205040
    visitors few 7 1 8330106 120130030250040
    raw ods_oidd/day_id=20180503/damaged 'SECRET-damaged\tSECRET-time\t8310101\t\t\t\t121485031245040\t\t\t\n'
    pipehouse tour WAREHOUSE=w DAY=20180503
    echo fixed >w/.state/secret
}

report() {
    build report OUT=r.html "$@"
    expect 0 "$(pwd -P)/r.html\n"
}

# carried NAME: a table of the report, as it stands in the file.
carried() {
    sed -n "\|^<template id=\"table/$1\">|,\|^</template>|p" r.html | sed '1s/^[^>]*>//; $d'
}

# carries NAME FORMAT [FILTER...]: its rows.
carries() {
    carried "$1" >rows
    (($# > 2)) || set -- "$@" tsv-union
    given '' "${@:3}" --omit-header rows
    expect 0 "$2"
}

@test "small counts, subscribers and rejected text do not reach the file" {
    tourists
    report DAY=20180503
    carries ads_county_tourist_d/2018-05-03 '8310101\tgender\t\\N\t\\N\n8310101\tgender\t1\t60\n8310101\tgender\t2\t40\n8310101\ttotal\tall\t100\n8330106\tgender\t1\t\\N\n8330106\ttotal\tall\t\\N\nall\ttotal\tall\t105\n' \
        tsv-where --match 'indicator:^(gender|total)$'
    carries cells_county/2018-05-03 '8310101\t121480031240060\t100\n'
    carried cells_province/2018-05-03 | tail -n +2 | cut -f 1,2 | diff - <(printf '831\t121480031240060\n')
    carries reasons 'dwd_res_regn_mergelocation_msk_d\t20180503\t1\tcolumn start_time: is not a date and time that exists\n'
    run ! grep SECRET r.html
}

@test "the row counts do not give a hidden count away" {
    tourists
    report DAY=20180503
    carried status | tsv-where --match 'table:county|^dwd|staypoint' | tsv-sort --by table |
        tsv-map --keep table,rows_in,rows_out,rejected >rows
    given '' cat rows
    expect 0 'table\trows_in\trows_out\trejected\nads_county_tourist_d\t\\N\t\\N\t0\ndwd_res_regn_mergelocation_msk_d\t100\t100\t1\ndwm_staypoint_msk_d\t\\N\t\\N\t0\ndws_county_tourist_msk_d\t\\N\t\\N\t0\n'
}

# bats test_tags=slow
@test "SUPPRESS=0 gives the exact counts, and SUPPRESS_UP_TO moves the limit" {
    tourists
    report DAY=20180503 SUPPRESS=0
    carries ads_county_tourist_d/2018-05-03 '8310101\ttotal\tall\t100\n8330106\ttotal\tall\t7\nall\ttotal\tall\t107\n' tsv-where --is indicator:total
    carries cells_city/2018-05-03 '83101\t121440031200060\t3\n83101\t121480031240060\t97\n83301\t120120030240060\t7\n'
    report DAY=20180503 SUPPRESS_UP_TO=5
    carries cells_city/2018-05-03 '83101\t121480031240060\t95\n83301\t120120030240060\t10\n'
}

@test "a shop's name cannot end the element that holds it, and very many ties are cut and counted" {
    raw ods_web_log/day=2018-05-03/hour=09/a '</template><script>&lt;\n</template><script>&lt;\n'
    seq 100 330 >w/ods/ods_web_log/day=2018-05-03/hour=09/b
    build web DAY=20180503 'SHOP_PATTERN=(.*)'
    report DAY=20180503
    carries ads_web_log/2018-05-03 "09\t&lt;/template>&lt;script>&amp;lt;\t2\t1\t0\t0\n$(printf '09\\t%s\\t1\\t2\\t0\\t0\\n' {100..297})09\t298\t1\t2\t32\t32\n" \
        tsv-where --is hour:09
}

@test "days that are not built are left out, and only what is stale is called so" {
    for day in 2 3; do raw "ods_start_log/dt=2018-05-0$day/a" "{\"mid\":\"d$day\"}\n"; done
    build mall DAY=20180503
    raw ods_start_log/dt=2018-05-03/late '{"mid":"late"}\n'
    report FROM=20180430 TO=20180504
    given '' grep -oP 'id="table/ads_new_mid_count/\K[^"]*' r.html
    expect 0 '2018-05-02\n2018-05-03\n'
    carried status | tsv-where --is table:ads_new_mid_count | tsv-map --keep period,state >rows
    given '' cat rows
    expect 0 'period\tstate\n20180502\tbuilt\n20180503\tstale\n'
    carries holidays '2018-04-29\n2018-04-30\n2018-05-01\n'
}

@test "a headline is summed before counts are rounded or hidden" {
    visitors many 100 1 8330106 120130030250040
    visitors few 7 1 8330127 119040029610040
    visitors fewer 3 1 8320104 118800032010040
    pipehouse trips WAREHOUSE=w DAY=20180503
    report DAY=20180503
    carries ads_visitor_d/2018-05-03 'county\t8320104\t\\N\t\\N\t0\t0\t0\ncounty\t8330106\t100\t100\t0\t0\t0\ncounty\t8330127\t\\N\t\\N\t0\t0\t0\ncounty\tall\t110\t110\t0\t0\t0\n' \
        tsv-where --is level:county
    carries ads_presence_h/2018-05-03 '8320104\t12\t\\N\n8330106\t12\t100\n8330127\t12\t\\N\n' tsv-where --is hour:12
}

# bats test_tags=slow
@test "a hidden day is carried as an addend only if its figure is large over the report's days" {
    visitors some 10 1 8330106 120130030250040
    visitors few 5 1 8330127 119040029610040
    mkdir w/ods/ods_oidd/day_id=20180504
    sed s/20180503/20180504/g w/ods/ods_oidd/day_id=20180503/* >w/ods/ods_oidd/day_id=20180504/again
    pipehouse tour WAREHOUSE=w FROM=20180503 TO=20180504
    report FROM=20180503 TO=20180504
    carries ads_county_tourist_d/2018-05-03 \
        '8330106\ttotal\tall\t\\N\t\\N\t10\n8330127\ttotal\tall\t\\N\t\\N\t\\N\nall\ttotal\tall\t\\N\t\\N\t15\n' tsv-where --is indicator:total
    report DAY=20180504
    run ! grep -P '\t\w+_addend' r.html
}

# bats test_tags=slow
@test "a period keeps its sums when the detail is gone, and a day its totals when the origins are gone too" {
    visitors many 100 1 8330106 120130030250040
    mkdir w/ods/ods_oidd/day_id=20180502
    printf 'local\t20180502120000\t8330106\t\t\t\t120130030250040\t\t\t\n' >w/ods/ods_oidd/day_id=20180502/a
    pipehouse trips WAREHOUSE=w FROM=20180502 TO=20180503
    pipehouse bureau WAREHOUSE=w FROM=20180502 TO=20180503
    rm -r w/dws/dws_visitor_d
    report FROM=20180502 TO=20180503
    carried bulletin/2018-05-02..2018-05-03 | grep -P '^county\t8330106\toutside\t\\N\t100\t100\t'
    rm -r w/ads/ads_origin_d
    report FROM=20180502 TO=20180503
    carries bulletin/2018-05-03 '83301\tall\t100\t100\n8330106\tall\t100\t100\n833\tall\t100\t100\n' \
        tsv-map --keep zone_id,origin,visitors,arrivals
    run ! grep 'id="table/bulletin/2018-05-02\.' r.html
}

@test "PERIOD without days gets a warning" {
    tourists
    build report OUT=r.html PERIOD=2018-05
    expect 0 "$(pwd -P)/r.html\n" 'PERIOD is for bulletin'
}

# bats test_tags=slow
@test "trips are marked as overcounting while their history is short" {
    deliver w 2018-05-07 22 tour
    pipehouse trips WAREHOUSE=w DAY=20180509
    report DAY=20180509
    given '' grep -oP 'id="table/warm_up/\K[^"]*' r.html
    expect 0 "$(printf '2018-05-%s\\n' 07 08 09)"
    run ! grep -E '[0-9A-F]{32}' r.html
    pipehouse trips WAREHOUSE=w DAY=20180528 >/dev/null
    report DAY=20180528
    run ! grep 'id="table/warm_up/' r.html
}

# bats test_tags=slow
@test "the same warehouse gives the same report, wherever it lies and is written" {
    tourists
    report DAY=20180503
    odd="a b'c\"d \$x 100% k=v \\t 仓库"
    mv w "$odd"
    build report DAY=20180503 OUT=- "WAREHOUSE=$odd"
    ((status == 0))
    # Moving a warehouse may change what status makes of its raw files, and nothing else.
    diff <(grep -vP '\t(built|stale)\t' r.html) <(printf %s "$output" | grep -vP '\t(built|stale)\t')
    pipehouse report DAY=20180503 "WAREHOUSE=$odd"
    printf %s "$output" | cmp - report.html
}

@test "a report that cannot be made says why, and leaves the old one" {
    build report OUT=r.html
    expect 1 '' 'there is no warehouse'
    tourists
    echo old >r.html
    build report OUT=r.html CHART_JS=none.js
    expect 1 '' 'Install libjs-chart.js'
    echo '/*! Chart.js v2.9.4 */' >two.js
    build report OUT=r.html CHART_JS=two.js
    expect 1 '' 'is not Chart.js 3'
    build report OUT=r.html DAY=20180503 COUNTY_BORDERS=two.js
    expect 1 '' 'two.js'
    build report OUT=w
    expect 2 '' 'give a file'
    build report OUT=nowhere/r.html
    expect 1 '' 'there is no folder'
    build report OUT=r.html FROM=20170101 TO=20180102
    expect 2 '' 'at most 366 days'
    echo short >>w/ads/ads_city_tourist_d/day_id=20180503/part-00000.tsv
    build report OUT=r.html DAY=20180503
    expect 1 '' 'part-00000.tsv is damaged'
    [[ $(<r.html) == old && -z $(find . -name '.report*') ]]
}
