#!/usr/bin/env bats
# What each way out says of days that are incomplete, out of date, not built, or today so far.
load ../suite
load ../warehouse

# outing FEED DAY FIRST LAST HOUR...: those people from Hefei wake at home, and are in a park at these hours.
outing() {
    local day=${2//-/} person hour
    mkdir -p "w/ods/$1/day_id=$day" "w/ods/ods_usertag/month_id=${day:0:6}"
    seq -f 'p%g' 300 | sed 's/$/\t\t1\t30\t\t\t\t\t\t\t117210031795040\t340104/' >"w/ods/ods_usertag/month_id=${day:0:6}/a"
    for person in $(seq -f 'p%g' "$3" "$4"); do
        printf '%s\t%s000000\t340104\t\t\t\t117210031795040\t\t\t\n' "$person" "$day"
        for hour in "${@:5}"; do
            printf '%s\t%s%s5900\t341003\t\t\t\t118165030130040\t\t\t\n' "$person" "$day" "$hour"
        done
    done >"w/ods/$1/day_id=$day/$3"
}

# Three days of two feeds. The second day lacks one.
three_days() {
    outing ods_oidd 2021-06-01 1 20 09 13 17
    outing ods_dpi 2021-06-01 21 40 09 13 17
    outing ods_oidd 2021-06-02 41 65 09 13 17
    outing ods_oidd 2021-06-03 101 130 09 13 17
    outing ods_dpi 2021-06-03 131 160 09 13 17
    pipehouse trips WAREHOUSE=w FROM=2021-06-01 TO=2021-06-03 ALLOW_MISSING=1 >/dev/null
}

# city COLUMNS TARGET SETTING...: the city's own row. Warnings go into the file `said`.
city() {
    pipehouse "${@:2}" WAREHOUSE=w 2>said | tsv-where --is level:city | sed -n 1,2p | tsv-map --omit-header --keep "$1" | tr '\t' ' '
}

# bats test_tags=slow
@test "an incomplete day is left out of a bulletin's sums, is not compared, and keeps its note" {
    three_days
    [[ $(city arrivals,days,standing,note bulletin FROM=2021-06-01 TO=2021-06-03) == '100 2 incomplete 2021-06-02 is incomplete'*ods_dpi* ]]
    grep '2021-06-02 is incomplete.*ods_dpi' said
    [[ $(city arrivals,standing trip-summary FROM=2021-06-01 TO=2021-06-03) == '100 incomplete' ]]
    [ "$(city arrivals,against_arrivals,change_arrivals,standing bulletin DAY=2021-06-02 AGAINST=2021-06-01)" = '25 40 \N incomplete' ]
    [ "$(city change_arrivals bulletin DAY=2021-06-03 AGAINST=2021-06-01..2021-06-02)" = 50.0 ]

    pipehouse bulletin WAREHOUSE=w FROM=2021-06-01 TO=2021-06-03 BULLETIN_LANGUAGE=en OUT=b.xlsx
    python3 "$ROOT/tests/read_workbook.py" b.xlsx >sheets
    grep -E '^"City".*\|44349\|25\|25\|0\|".*incomplete \(.*ods_dpi' sheets
    awk '/^\[/ { sheet = $0 } sheet ~ /Summary|origins|Profile/ && /"City"/ && !/2021-06-02 is incomplete/ { exit 1 }' sheets
}

# bats test_tags=slow
@test "an export and a report carry the standing of each day" {
    three_days
    build export TABLE=ads_visitor_d FROM=2021-06-01 TO=2021-06-04 OUT=days.csv
    expect 0 "$(pwd -P)/days.csv\n" '2021-06-02 is incomplete: '
    expect 0 "$(pwd -P)/days.csv\n" 'not built, and were not exported: 2021-06-04'
    grep -E '20210602.*,city,.*,25,25,.*incomplete: .*ods_dpi' days.csv
    pipehouse report WAREHOUSE=w DAY=2021-06-03 OUT=r.html
    grep -P '^ads_visitor_d\t2021-06-02\tincomplete\t.*ods_dpi' r.html

    outing ods_oidd 2021-06-03 201 205 09 13 17
    [ "$(city arrivals,standing bulletin DAY=2021-06-03)" = '60 out of date' ]
    pipehouse export WAREHOUSE=w TABLE=ads_visitor_d DAY=2021-06-03 FORMAT=hive OUT=lake
    grep '^out of date' lake/ads_visitor_d/day_id=20210603/_standing
    pipehouse trips WAREHOUSE=w DAY=2021-06-03 ALLOW_MISSING=1 >/dev/null
    pipehouse export WAREHOUSE=w TABLE=ads_visitor_d DAY=2021-06-03 FORMAT=hive OUT=lake
    [ "$(ls lake/ads_visitor_d/day_id=20210603)" = part-00000.txt ]
}

@test "today so far is compared with the same hours of the other day" {
    minutes=$((10#$(date -u +%H) * 60 + 10#$(date -u +%M) - 15 * 60 - 10)) # a zone where it is 15:10
    TZ=$(printf 'UTC%s%d:%02d' "${minutes//[0-9]/}" $((${minutes#-} / 60)) $((${minutes#-} % 60)))
    export TZ
    today=$(date +%F) before=$(date -d yesterday +%F)
    outing ods_oidd "$before" 1 20 {05..14}
    outing ods_oidd "$before" 21 60 {16..23}
    outing ods_oidd "$today" 101 130 {05..14}
    pipehouse trips WAREHOUSE=w FROM="$before" TO="$today" >/dev/null
    [ "$(city arrivals bulletin DAY="$before" AGAINST=none)" = 60 ]
    [[ $(city arrivals,against_arrivals,change_arrivals,standing,note bulletin \
        FROM="$today" TO="$(date -d tomorrow +%F)" AGAINST="$before..$today") == '30 20 50.0 provisional '*'as of 15:00'* ]]
    run ! grep 'not built' said
}
