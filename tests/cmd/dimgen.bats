load ../suite

AREAS='id\tparentid\trank\tareaname\tshortname\n'
TOP='0\t\\N\t0\tNation\tN\n1\t0\t1\tProvince\tP\n2\t1\t2\tCity\tC\n'

# days PATTERN FIELDS OPTION...: some fields of the days that match, with blanks between them.
days() (
    set -o pipefail
    dimgen date "${@:3}" | grep -E "^($1)" | cut -f "$2" | tr '\t' ' '
)

@test "a day has the 21 columns, in any zone and locale" {
    TZ=Pacific/Kiritimati LANG=de_DE.UTF-8 given '' days 'date_id|20210101' 1- --year 2021
    expect 0 "date_id year_name_cn year_month_id year_month_cn quota_id quota_namecn quota_nameen \
quota_shortnameen week_in_year_id week_in_year_name_cn week_in_year_name_en weekday weekday_cn \
weekday_en weekday_short_name_en yyyymmdd yyyymmdd_cn is_workday is_weekend is_holiday date_type
20210101 2021年 202101 2021年01月 2021Q1 第一季度 2021 Q1 Q1 2021W1 2021第1周 2021 W1 5 星期五 \
Friday Fri 2021-01-01 2021年01月01日 n n y 法定节假日\n"
}

@test "holidays, make-up workdays and weekends are told apart" {
    given '' days '202110(03|08|09|10)' 1,9,18-21 --year 2021
    expect 0 '20211003 2021W41 n y y 法定节假日\n20211008 2021W41 y n n 工作日
20211009 2021W41 y y n 工作日\n20211010 2021W42 n y n 周末\n'
}

@test "a year past the calendar is built with a warning" {
    given '' days 20281231 1,9,20 --year 2028
    expect 0 '20281231 2028W54 n\n' 'the built-in calendar does not cover 2028'
}

@test "days and ISO weeks agree with date(1)" {
    for year in 2004 2008 2010 2020 2021 2024; do
        seq -f "$year-01-01 + %.0f days" 0 365 |
            LC_ALL=C date -uf - '+%Y%m%d Q%q %GW%-V %u %A %a' | grep ^$year >wanted
        days 2 1,8,9,12,14,15 --year $year --week iso | diff wanted -
    done
}

@test "the built-in calendar agrees with the list of the notices' dates" {
    needs_test_data holidays-cn.tsv
    for year in {2001..2027}; do dimgen date --year "$year"; done 2>errors |
        awk -F '\t' '$20 == "y" { print $16 "\tholiday" } $18 $19 == "yy" { print $16 "\tworkday" }' >ours
    tail -n +2 "$DATA/holidays-cn.tsv" | cut -f 1,2 | diff - ours
    [ ! -s errors ]
}

@test "--holidays replaces the calendar, and is read as people save it" {
    printf '\xef\xbb\xbfOur days;;\r\n\r\nName;Kind; Date\r\nx;Holiday ;2018/5/2\r\n;;\r\ny;workday;2018-05-05\r\n' >days.csv
    given '' days '2018050[125]' 1,18,20 --year 2018 --holidays days.csv
    expect 0 '20180501 y n\n20180502 n y\n20180505 y n\n'
    given '' days 20190101 1,20 --year 2019 --holidays days.csv
    expect 0 '20190101 n\n' 'days.csv does not cover 2019'
}

@test "a holiday has the weekend that it touches, unless that is worked" {
    given '' bash -c 'dimgen holidays --year 2018 | grep -e 元旦 -e 劳动节 -e 端午节'
    expect 0 '2017-12-30\t2018-01-01\t元旦\n2018-04-29\t2018-05-01\t劳动节\n2018-06-16\t2018-06-18\t端午节\n'
    given 'date,kind,name\n2018-05-04,holiday,Fair\n2018-05-06,workday,\n' dimgen holidays --year 2018 --holidays -
    expect 0 'first_day\tlast_day\tname\n2018-05-04\t2018-05-05\tFair\n'
}

@test "a bad line of --holidays always ends the command" {
    mkdir tally
    export PIPEHOUSE_TALLY=tally
    given 'date\tkind\n2018-05-01\toff\n' dimgen date --year 2018 --holidays -
    expect 1 '' '-:2: column kind: is neither holiday nor workday: "off"'
    given 'date\tkind\n01/05/2018\tholiday\n' dimgen date --year 2018 --holidays -
    expect 1 '' '-:2: column date:'
    given '20180501\tholiday\n2018-05-01\tworkday\n' dimgen date --year 2018 --holidays -
    expect 1 '' '-:2: column date: is listed both'
}

@test "each level lists its areas beside their ancestors, which may come later" {
    rows="${AREAS}4\t3\t4\tTown\tT\n3\t2\t3\tCounty\t\\\\N\n$TOP"
    given "$rows" dimgen region --level province
    expect 0 'id\tprovince_id\tprovince\tprovince_short_name\n1\t1\tProvince\tP\n'
    given "$rows" dimgen region --level town
    expect 0 'id\tprovince_id\tprovince\tprovince_short_name\tcity_id\tcity\tcity_short_name\t'\
'county_id\tcounty\tcounty_short_name\tarea_id\tarea\tarea_short_name
4\t1\tProvince\tP\t2\tCity\tC\t3\tCounty\t\\N\t4\tTown\tT\n'
}

@test "a skipped level is NULL" {
    given "$AREAS${TOP}4\t2\t4\tTown\tT\n" dimgen region --level town --omit-header
    expect 0 '4\t1\tProvince\tP\t2\tCity\tC\t\\N\t\\N\t\\N\t4\tTown\tT\n'
}

@test "raw files have nine fields, either separator and no escapes" {
    printf '1\tP\\t\t0\t\\N\t117\t31\t1\tx\t1\n' >a
    printf '%s\001%s\001%s\001%s\001%s\001%s\001%s\001%s\001%s\n' 2 City 1 C 117 31 2 x 1 >b
    given '' dimgen region --level city --omit-header a b
    expect 0 '2\t1\tP\\\\t\t\\N\t2\tCity\tC\n'
}

@test "repeats, orphans and cycles are listed in order, with the level of their rank" {
    mkdir tally
    rows="$AREAS${TOP}5\t9\t3\torphan\t\n5\t2\t3\tgood\t\nshort\n5\t2\t3\trepeat\t\n6\t7\t3\tcycle\t
7\t6\t4\tcycle\t\n8\t2\tx\tunranked\t\n\t2\t3\tnameless\t\n10\t0\t3\tunder the nation\t\n11\t5\t5\tvillage\t\n"
    PIPEHOUSE_TALLY=tally given "$rows" dimgen region --level county --omit-header --rejects bad
    expect 0 '5\t1\tProvince\tP\t2\tCity\tC\t5\tgood\t\n'
    grep -qx $'step\tdimgen\tpipe\t13\t1\t5\t7\t1' tally/*
    astray='column parentid: does not lead up, rank by falling rank, to a province'
    given '' cut -f 2,3 bad
    expect 0 "line\treason\n5\t$astray\n7\thas 1 field, not 5\n8\tcolumn id: repeats an earlier row's
9\t$astray\n11\tcolumn rank: is not a whole number\n12\tcolumn id: is NULL or empty\n13\t$astray\n"
    given "$rows" dimgen region --level town --omit-header --rejects bad
    [ "$(cut -f 2 bad | xargs)" = 'line 7 10 11' ]
}

@test "the first error is the first in the input, for any blocks and threads" {
    for size in 7 4096; do
        PIPEHOUSE_BLOCK=$size given "${AREAS}3\t1\t2\tfine\t\n4\t9\t2\torphan\t\nshort\n$TOP" \
            dimgen region --level city --omit-header --threads 3
        expect 1 '' 'dimgen: -:3: column parentid: does not lead up'
    done
}

@test "every area of the national list finds its place" {
    needs_test_data areas-nbs2023.tsv
    rank=0
    for level in province city county town; do
        rank=$((rank + 1))
        dimgen region --level $level --omit-header "$DATA/areas-nbs2023.tsv" | cut -f 1 >ours
        awk -F '\t' -v rank=$rank '$3 == rank { print $1 }' "$DATA/areas-nbs2023.tsv" | cmp - ours
    done
}

@test "misuse is refused" {
    given '' dimgen
    expect 2 '' 'date or region'
    given '' dimgen date
    expect 2 '' 'needs a --year'
    given '' dimgen date --year 2021 file
    expect 2 '' 'not for date'
    given '' dimgen region
    expect 2 '' 'needs --level'
    given '' dimgen region --level city --week iso
    expect 2 '' 'not for region'
}
