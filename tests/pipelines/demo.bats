#!/usr/bin/env bats
load ../suite
load ../warehouse

generate() {
    "$BUILD/libexec/generate" "$@"
}

# bats test_tags=slow
@test "the demo builds every subject, names the top destination, and can run again" {
    build demo
    [[ $status == 0 && -z $stderr && $output == *$'\n'"$(pwd -P)/w/report.html"$'\n\n'*$':\n'"$(pwd -P)/w/bulletin.xlsx"$'\n' ]]
    first=$output
    read -r most county < <(awk '$2 == "total" { print $4, substr($1, 2) }' w/ads/ads_county_tourist_d/day_id=20180501/part* | sort -rn)
    name=$(awk -v id="$county" '$1 == id { print $2 }' w/ods/ods_ciss_base_areas/*)
    grep -P "^ +[12] .* $name +($((most / 5 * 5))|$(((most + 4) / 5 * 5)))$" <<<"$output"
    grep -P "^dwm +\d+ +$(($(cat w/dwm/*/*/part* | wc -l) - $(find w/dwm -name 'part*' | wc -l))) " <<<"$output"
    [ "$(grep -c '"adcode"' w/demo-borders.geojson)" = 32 ]
    given '' bash -c 'pipehouse status WAREHOUSE=w | groupcount --by state --keys-only'
    expect 0 'state\nbuilt\n'

    snapshot w | grep -v -e report.html -e bulletin.xlsx >before
    build demo
    expect 0 "${first//%/%%}"
    snapshot w | grep -v -e report.html -e bulletin.xlsx | diff before -

    raw ods_web_log/day=2018-05-04/hour=09/mine '/shop/a\n'
    build demo
    expect 1 '' "holds data that is not the demo's"
}

@test "the demo leaves a real warehouse alone" {
    raw ods_oidd/day_id=20180501/part-00000 'real\n'
    snapshot w >before
    build demo
    expect 1 '' "holds data that is not the demo's"
    build demo WAREHOUSE=new ODS=w/ods
    expect 2 '' 'give no ODS'
    snapshot w | diff before -
    mv w/ods w/ads
    build demo
    expect 1 '' "holds data that is not the demo's"
    build demo WAREHOUSE=new DAY=20180501
    expect 2 '' 'has its own days'
    [[ ! -e new && ! -e w/ods ]]
}

@test "the generator repeats itself, and another seed gives other data" {
    for subject in tour mall web dims; do
        generate one "$subject" 1 2000 2018-04-30 2
        generate again "$subject" 1 2000 2018-04-30 2
        generate other "$subject" 2 2000 2018-04-30 2
    done
    diff -r one again
    for table in ods_dpi ods_usertag ods_event_log ods_payment_info ods_web_log; do
        run -1 diff -rq "one/$table" "other/$table"
    done
    [ "$(cat one/ods_{oidd,wcdr,ddr,dpi}/day_id=20180501/part-0000[01] | wc -l)" = 2000 ]
    [ "$(find one/ods_web_log -type f | wc -l)" = 48 ]
}

@test "the generator's people are the same from day to day, and travel more on a holiday" {
    generate w/ods tour 1 20000 2018-05-01 9
    for day in 20180501 20180509; do
        pipehouse tour WAREHOUSE=w "DAY=$day"
        groupcount --by mdn --keys-only "w/dwm/dwm_staypoint_msk_d/day_id=$day" >"people.$day"
        away+=("$(wc -l <"w/dws/dws_city_tourist_msk_d/day_id=$day/part-00000.tsv")")
    done
    cmp people.*
    [ "$(wc -l <people.20180501)" = 501 ]
    ((away[0] > 2 * away[1] && away[1] > 1))
}

@test "the generator fills every type of event, and refuses what it cannot make" {
    deliver w 2018-05-01 1 mall
    build mall DAY=20180501
    [ "$(grep -cP '^dwd_\w+_log/\S+ +[1-9]' <<<"$output")" = 13 ]
    given '' generate w/ods trips 1 1 2018-05-01 1
    expect 2 '' 'there is no subject "trips"'
    given '' generate w/ods web 1 many 2018-05-01 1
    expect 2 '' 'ROWS takes a whole number'
    given '' generate w/ods web 1 1 2018-02-30 1
    expect 2 '' 'FIRST_DAY takes a day'
}
