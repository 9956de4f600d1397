#!/usr/bin/env bats
# Bulletins of a few groups of people, whose figures are worked out on paper.
load ../suite
load ../warehouse

# A place is a cell and its county. The peak and the town are in 黄山市. Hubei governs the last two directly.
peak='118165030130040 8341003' town='118335029715040 8341002' hefei='117210031795040 8340104'
shanghai='121480031230040 8310101' xiantao='113450030360040 8429004' qianjiang='112900030400040 8429005'

# group NAME COUNT HOME: the people of the trips that follow.
group() {
    seq -f "$1-%g" "$2" >people
    home=$3
    for month in 201804 201805 201905; do
        mkdir -p "w/ods/ods_usertag/month_id=$month"
        sed "s/$/\t\t1\t30\t\t\t\t\t\t\t${home% *}\t${home#* }/" people >"w/ods/ods_usertag/month_id=$month/$1"
    done
}

# seen DAY PLACE HOUR...
seen() {
    mkdir -p "w/ods/ods_oidd/day_id=$1"
    for hour in "${@:3}"; do
        sed "s/$/\t$1${hour}0000\t${2#* }\t\t\t\t${2% *}\t\t\t/" people
    done >>"w/ods/ods_oidd/day_id=$1/a"
}

# day_trip DAY PLACE: nine hours there.
day_trip() {
    seen "$1" "$home" 05 23
    seen "$1" "$2" 09 12 15 18
}

# Labour Day was April 29 to May 1 in 2018, and May 1 to 4 in 2019.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    group a 20 "$hefei"
    for day in 20180429 20180430 2019050{1..4}; do day_trip "$day" "$peak"; done
    group b 30 "$shanghai" # 31 hours, with a night
    seen 20180430 "$shanghai" 05
    seen 20180430 "$peak" 09 14 19 23
    seen 20180501 "$peak" 02 05 10 16
    seen 20180501 "$shanghai" 23
    group c 3 "$town" && day_trip 20180501 "$peak"
    group d 18 "$qianjiang" && day_trip 20180429 "$xiantao"
    group e 17 "$hefei" && day_trip 20180429 "$qianjiang"

    mkdir w/ods/ods_ciss_base_areas
    printf '%s\t%s\t%s\t-\t\t\t%s\t\t\n' 340000 安徽省 0 1 341000 黄山市 340000 2 341003 '=cmd()' 341000 3 \
        340100 合肥市 340000 2 310000 上海市 0 1 310100 市辖区 310000 2 420000 湖北省 0 1 \
        429000 省直辖县级行政区划 420000 2 429004 仙桃市 429000 3 429005 潜江市 429000 3 >w/ods/ods_ciss_base_areas/a
    echo '{"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"id": "007", "name": "=cmd()"},
        "geometry": {"type": "Polygon", "coordinates": [[[118.1, 30.1], [118.2, 30.1], [118.2, 30.2], [118.1, 30.2], [118.1, 30.1]]]}}]}' >w/areas.json
    printf '%s\n' END_HOURS=0 SCENIC_AREAS=areas.json >w/pipehouse.conf
    pipehouse backfill WAREHOUSE=w FROM=2018-04-29 TO=2018-05-01
    pipehouse backfill WAREHOUSE=w FROM=2019-05-01 TO=2019-05-04 ALLOW_MISSING=1
    echo fixed >w/.state/secret
}

setup() {
    cd "$BATS_TEST_TMPDIR" && cp -a "$BATS_FILE_TMPDIR/w" .
}

# bulletin SETTING...: into the file `table`, and its warnings into `said`.
bulletin() {
    pipehouse bulletin WAREHOUSE=w SUPPRESS=0 "$@" >table 2>said || { cat said && false; }
}

# shows CONDITION COLUMNS LINE...
shows() {
    tsv-where --test "$1" table | tsv-map --omit-header --keep "$2" | tr '\t' ' ' | diff - <(printf '%s\n' "${@:3}")
}

# sheet NAME: its rows in b.xlsx, as read_workbook.py prints them.
sheet() {
    python3 "$ROOT/tests/read_workbook.py" b.xlsx | awk -v name="[$1]" '/^\[/ { on = $0 == name; next } on'
}

@test "a holiday's figures by origin, with official codes and names" {
    bulletin PERIOD=2018-劳动节
    shows "zone_id = '83410'" origin,adcode,name,visitors,arrivals,visitor_days,nights,same_day_trips,overnight_trips,mean_hours,days \
        'all 341000 黄山市 53 73 103 30 43 30 18.04 3' \
        'city 341000 黄山市 3 3 3 0 3 0 9.00 3' \
        'province 341000 黄山市 20 40 40 0 40 0 9.00 3' \
        'outside 341000 黄山市 30 30 60 30 0 30 31.00 3'
    shows "zone_id = '834'" origin,adcode,visitors 'all 340000 53' 'province 340000 23' 'outside 340000 30'
    grep 'too short to know commuters.*: 2018-04-29..2018-05-01$' said
}

# bats test_tags=slow
@test "a period may be spelt in several ways" {
    bulletin PERIOD=2018-劳动节
    mv table wanted
    for period in 2018-labour-day '2018-Labor Day' 2018-五一 20180429..20180501; do
        bulletin PERIOD="$period"
        cmp wanted table
    done
    bulletin FROM=2018-04-29 TO=2018-05-01
    cmp wanted table
    printf 'date,kind,name\n2018-04-30,holiday,Fair\n2018-04-28,workday,\n2018-05-01,holiday,Fair\n' >days.csv
    bulletin PERIOD=2018-Fair HOLIDAYS_FILE=days.csv
    cmp wanted table
}

@test "a county that its province governs has its own row among the cities" {
    bulletin PERIOD=2018-劳动节
    shows "level = 'city' AND adcode LIKE '42%'" zone_id,origin,adcode,name,visitors \
        '8429004 all 429004 仙桃市 18' '8429004 province 429004 仙桃市 18' \
        '8429005 all 429005 潜江市 17' '8429005 outside 429005 潜江市 17'
}

# bats test_tags=slow
@test "last year is the same holiday, and unequal lengths are compared per day" {
    bulletin PERIOD=2019-劳动节
    # 80 in 4 days against 73, 40 and 30 in 3 days
    shows "zone_id = '83410' AND origin != 'city'" origin,arrivals,days,against_arrivals,against_days,change_arrivals \
        'all 80 4 73 3 -17.8' 'province 80 4 40 3 50.0' 'outside 0 4 30 3 -100.0'
    grep '2019年劳动节 has 4 days and 2018年劳动节 has 3, so the changes compare figures per day' said
    bulletin PERIOD=2019-劳动节 AGAINST=none
    run ! grep against table
    bulletin DAY=2018-04-30 AGAINST=2018-04-29
    shows "zone_id = '83410' AND origin = 'all'" visitors,against_visitors,change_visitors '50 20 150.0'
    run ! grep 'per day' said
}

@test "missing days are named and left out, and a year before with gaps is not compared" {
    bulletin PERIOD=2019-05
    shows "zone_id = '834' AND origin = 'all'" arrivals,days '80 4'
    grep 'not taken as zero: 2019-05-05..2019-05-31$' said
    grep 'no comparison with 2018-05, which lacks these days: 2018-05-02..2018-05-31' said
    build bulletin PERIOD=2017-05
    expect 1 '' 'the trips of 2017-05-01..2017-05-31 are not built'
}

# bats test_tags=slow
@test "after prune a holiday and a month keep their different people, and other periods say that they lack them" {
    bulletin PERIOD=2018-劳动节
    tsv-map --drop standing,note table >wanted
    pipehouse backfill WAREHOUSE=w FROM=2018-04-29 TO=2018-05-01 >/dev/null # the raw files of a copy count as changed
    pipehouse prune WAREHOUSE=w DAY=2019-05-04 KEEP_RAW_DAYS=7 KEEP_DETAIL_DAYS=7 >/dev/null
    [ ! -e w/dws/dws_visitor_d/day_id=20180430 ]
    bulletin PERIOD=2018-劳动节
    tsv-map --drop standing,note table | diff wanted -
    bulletin PERIOD=2018-04
    shows "zone_id = '834' AND origin = 'all'" visitors,visitor_days '50 70'
    bulletin PERIOD=2019-劳动节
    shows "zone_id = '834' AND origin = 'all'" visitors,days,against_visitors,against_days,change_visitors '20 4 53 3 -62.3'
    bulletin PERIOD=2018-劳动节 OUT=b.xlsx
    sheet 景区 | grep -F '"007"|"=cmd()"|53|103|'
    bulletin FROM=2018-04-30 TO=2018-05-01
    shows "zone_id = '834' AND origin = 'all'" visitors,visitor_days '\N 83'
    grep 'visitors is empty.*2018-04-30..2018-05-01' said
}

@test "a warehouse that has only the trips gives the same bulletin" {
    bulletin PERIOD=2018-劳动节
    mv table wanted
    rm -r w/ads/ads_origin_d
    bulletin PERIOD=2018-劳动节
    cmp wanted table
    rm -r w/dws/dws_visitor_d/day_id=20180430
    build bulletin PERIOD=2018-劳动节
    expect 1 '' 'the origins of 2018-04-30 are lacking'
}

# bats test_tags=slow
@test "a year before that has lost its origins is not compared, and stops neither a bulletin nor a report" {
    rm -r w/ads/ads_origin_d/day_id=20180430 w/dws/dws_visitor_d/day_id=20180430
    bulletin PERIOD=2019-劳动节
    shows "zone_id = '834' AND origin = 'all'" arrivals,days '80 4'
    grep 'no comparison with 2018年劳动节, since its dws_visitor_d was deleted' said
    pipehouse report WAREHOUSE=w FROM=2019-05-01 TO=2019-05-04 OUT=r.html
    grep -q 'id="table/bulletin/2019-05-01..2019-05-04"' r.html
}

@test "a home takes the factor of its county, city or province, or the default" {
    printf '\xef\xbb\xbfzone_id,factor\r\ndefault,10\r\n34,2\r\n83401,3\r\n429005,1.5\r\n' >weights.csv
    bulletin PERIOD=2018-劳动节 WEIGHTS_FILE=weights.csv
    shows "zone_id IN ('8341003', '8429004') AND level = 'county'" origin,arrivals,estimated_arrivals \
        'all 73 426' 'city 3 6' 'province 40 120' 'outside 30 300' 'all 18 27' 'province 18 27'
}

@test "estimates, means and shares tell no more than the rounded counts" {
    printf 'zone_id\tfactor\ndefault\t100\n' >weights.tsv
    bulletin PERIOD=2018-劳动节 WEIGHTS_FILE=weights.tsv SUPPRESS=1
    grep 'counts are rounded to 5 and may not add up' said
    shows "zone_id = '83410'" origin,arrivals,estimated_arrivals,mean_hours,overnight_share \
        'all 75 7500 18.0 40.0' 'city \N \N \N \N' 'province 40 4000 9.0 0.0' 'outside 30 3000 31.0 100.0'
    printf '341002\t200\n' >>weights.tsv # 3 of the 73 count double, and 5 of the 75
    bulletin PERIOD=2018-劳动节 WEIGHTS_FILE=weights.tsv SUPPRESS=1
    shows "zone_id = '83410' AND origin = 'all'" estimated_arrivals 8000
}

@test "weights that are wrong or unclear are refused" {
    for case in '34,2|needs a row with the zone_id default' 'default,0|needs a factor above 0' \
        'default,1\n34,2\n340000,3|is listed twice' 'default,1\nAnhui,2|"Anhui" is neither a zone' 'default,many|cannot read'; do
        printf 'zone_id,factor\n%b\n' "${case%|*}" >weights.csv
        build bulletin PERIOD=2018-劳动节 WEIGHTS_FILE=weights.csv
        expect 1 '' "${case#*|}"
    done
}

# bats test_tags=slow
@test "the workbook has numbers as numbers, and ids and names as text" {
    bulletin FROM=2018-04-30 TO=2018-05-02 BULLETIN_LANGUAGE=en OUT=b.xlsx
    [ "$(<table)" = "$(pwd -P)/b.xlsx" ]
    county='"County"|"8341003"|"341003"|"=cmd()"'
    sheet Summary | grep -F "\"2018-04-30..2018-05-02\"|$county|\"Other provinces\"|30|30|60|30|0|30|31|2|100|\"these days are not built"
    sheet Days | grep -F "$county" | cut -d '|' -f 5- | sed 's/;.*/"/' |
        diff - <(printf '%s\n' '43220|50|50|0|"warming up"' '43221|33|3|30|"warming up"' '43222||||"no data"')
    sheet 'Top origins' | grep -F "$county" | cut -d '|' -f 5-9 |
        diff - <(printf '%s\n' '1|"310100"|"上海市"|30|56.6' '2|"340100"|"合肥市"|20|37.74' '3|"341000"|"黄山市"|3|5.66')
    sheet Profile | grep -F "$county|\"Gender\"|\"Male\"|53|100|"
    sheet Profile | grep -F "$county|\"Age\"|\"30–34\"|53|100|"
    sheet Profile | grep -F "$county|\"Distance from home (km)\"|\"200–400\"|"
    sheet 'Scenic areas' | grep '^"007"|"=cmd()"|53|83|[0-9]*|3|20|60|0|2|'
    sheet Definitions | grep '^"Note"|.*not taken as zero: 2018-05-02"'
    python3 -m zipfile -e b.xlsx parts
    [ "$(grep -l 'state="frozen"' parts/xl/worksheets/*.xml | wc -l)" = 6 ]
    grep -F "'Days'!\$E\$2:\$E\$4" parts/xl/charts/chart1.xml | grep 'formatCode="yyyy-mm-dd"'
}

# bats test_tags=slow
@test "the workbook is in Chinese by default, and marks estimates and changes per day" {
    printf 'zone_id\tfactor\ndefault\t2\n' >weights.tsv
    bulletin PERIOD=2019-劳动节 WEIGHTS_FILE=weights.tsv OUT=b.xlsx SUPPRESS=1
    sheet 汇总 | sed -n 1p | grep '"到访人次".*"到访人次（推算值）".*"对比期到访人次".*"到访人次日均增幅（%）"'
    sheet 景区 | grep -Ex '"007"\|"=cmd\(\)"\|20\|80\|540\|0\|80\|0\|0\|4\|40\|160\|(100\|3\|-40|105\|3\|-42.9)\|".*空白处已隐藏"'
    sheet 说明 | grep -Fx '"对比期"|"2018年劳动节（2018-04-29 至 2018-05-01）"'
}

@test "misuse is refused with its cause" {
    for case in 'PERIOD=May|takes a period such as' 'PERIOD=2018-圣诞节|It has 元旦, 春节' 'PERIOD=2018-02-30|days that exist' \
        'PERIOD=2018-05 DAY=2018-05-01|give either PERIOD' 'PERIOD=2018-05 OUT=b.csv|OUT is a workbook' \
        'PERIOD=2018-05 FORMAT=csv|takes no FORMAT' 'FROM=2018-01-01 TO=2019-05-01|at most 366 days'; do
        read -ra settings <<<"${case%|*}"
        build bulletin "${settings[@]}"
        expect 2 '' "${case#*|}"
    done
}

@test "trip-summary refuses OUT and FORMAT, unless they are in pipehouse.conf" {
    for setting in OUT=b.xlsx FORMAT=csv; do
        build trip-summary DAY=2018-05-01 "$setting"
        expect 2 '' "takes no ${setting%=*}. For a workbook, use the target bulletin"
    done
    echo FORMAT=csv >>w/pipehouse.conf
    pipehouse trip-summary WAREHOUSE=w DAY=2018-05-01 SUPPRESS=0 | grep -P '^city\t83410\t3\t33\t30\t'
}

@test "the table of origins leaves only with SUPPRESS=0" {
    build export TABLE=ads_origin_d FORMAT=csv OUT=out
    expect 1 '' 'only with SUPPRESS=0'
}
