#!/usr/bin/env bats
# shellcheck disable=SC2154 # bats sets $stderr
load ../../suite
load ../../warehouse

# split TABLE SOURCE COLUMN [SETTING=VALUE...]
split() {
    build load "TABLE=$1" "SOURCE=$2" "SPLIT=$3" "${@:4}"
}

# piece PATH FORMAT: a file of w's ODS has these bytes.
# shellcheck disable=SC2059
piece() {
    cmp <(printf -- "$2") "w/ods/$1"
}

# payment ID TIME
payment() {
    printf '%s\tx\t1\t1%s\ty\t5.00\ttea\talipay\t%s\n' "$1" "$1" "$2"
}

@test "rows go to their days byte for byte, under the title and header of a foreign file" {
    local top='\xef\xbb\xbfExport\r\n\r\nNote;Days \r\n'
    # shellcheck disable=SC2059
    printf "$top"'"up\r\n""down"";20210609";20210601\r\n a\\b ;2021/6/2 8:05\r\n\r\nc;"2021-06-01"' >a.csv
    split ods_oidd a.csv DAYS
    expect 0 "rows loaded into $PWD/w/ods/ods_oidd/day_id=20210601\nrows loaded into $PWD/w/ods/ods_oidd/day_id=20210602\n"
    piece ods_oidd/day_id=20210601/a.csv "$top"'"up\r\n""down"";20210609";20210601\r\nc;"2021-06-01"'
    piece ods_oidd/day_id=20210602/a.csv "$top"' a\\b ;2021/6/2 8:05\r\n\r\n'
}

@test "a file without a header has the table's columns, and a span goes to its earlier day" {
    printf 'u\t%s\t3\t4\t5\t6\t7\t8\t9\t10\r' 20210602000001,20210601235900 20210602000000 >a
    split ods_oidd a start_time
    piece ods_oidd/day_id=20210601/a 'u\t20210602000001,20210601235900\t3\t4\t5\t6\t7\t8\t9\t10\r'
    piece ods_oidd/day_id=20210602/a 'u\t20210602000000\t3\t4\t5\t6\t7\t8\t9\t10\r'
}

@test "pieces keep the file's encoding, wherever a block ends" {
    for encoding in gbk utf-16 utf-16be utf-32; do
        printf '名,时间\n上東,2021-06-01\n\xe0\xa8\x8a\xe4\xb8\x80,2021-06-02\n誠,2021-06-01\n' | iconv -c -t $encoding >a.csv || true
        PIPEHOUSE_BLOCK=7 split ods_oidd a.csv 时间 ENCODING=$encoding
        printf '名,时间\n上東,2021-06-01\n誠,2021-06-01\n' | iconv -t $encoding | cmp - w/ods/ods_oidd/day_id=20210601/a.csv
    done
    split ods_oidd a.csv 时间
    expect 1 "" "name its encoding"
}

@test "a folder's files are split each under its name, and packed ones stay packed" {
    mkdir -p in/late
    { payment 1 2021-06-01 && payment 2 2021-06-02; } | gzip >in/a.gz
    { payment 3 2021-06-02 && payment 4 2021-06-03; } | lzopack >in/late/b.lzo
    payment 5 2021-06-03 | zstd >in/c.zst
    payment 6 2021-06-04 >in/d.part
    touch in/_SUCCESS in/empty
    split ods_payment_info in payment_time
    [[ $status == 0 && $stderr == "pipehouse: warning: skipped $PWD/in/d.part (unfinished)"* ]]
    cd w/ods/ods_payment_info
    given '' find . -type f ! -path '*/.pieces/*'
    diff <(sort <<<"${output%$'\n'}") <(printf './dt=2021-06-0%s\n' 1/a.gz 2/a.gz {2,3}/late/b.lzo{,.index} 3/c.zst | sort)
    zstd -dc dt=2021-06-03/c.zst | cmp - <(payment 5 2021-06-03)
    zcat dt=2021-06-02/a.gz | cmp - <(payment 2 2021-06-02)
    lzop -dc dt=2021-06-02/late/b.lzo | cmp - <(payment 3 2021-06-02)
}

@test "an access log goes to its hours, whatever bytes its requests hold" {
    local first='1.2.3.4 - [a] [03/May/2018:09:59:59 +0800] "GET /shop/\xff HTTP/1.1" 200 5\n'
    local second='1.2.3.4 - - [04/May/2018:00:00:00 +0800] "GET /shop/tea HTTP/1.1" 200 5\n'
    # shellcheck disable=SC2059
    printf "$first$second$first" >access.log
    split ods_web_log access.log time
    piece ods_web_log/day=2018-05-03/hour=09/access.log "$first$first"
    piece ods_web_log/day=2018-05-04/hour=00/access.log "$second"
    build web DAY=2018-05-04 WEB_FORMAT=access
    holds dwd_web_log '/shop/tea\n'
    echo /shop/tea >>access.log
    split ods_web_log access.log time
    expect 1 '' "access.log:4: has no column time, nor an access log's"
    printf 'path,at\n/,2018-05-03\n' >days.csv
    split ods_web_log days.csv at
    expect 1 '' 'days.csv:2: column at: has no time of day'
}

@test "a table that is kept by the month gets a piece a month" {
    printf 'mdn\tsince\na\t20210531\nb\t20210601\nc\t20210502\n' >a
    split ods_usertag a since
    piece ods_usertag/month_id=202105/a 'mdn\tsince\na\t20210531\nc\t20210502\n'
    piece ods_usertag/month_id=202106/a 'mdn\tsince\nb\t20210601\n'
}

@test "loading again replaces the pieces, also where the file has no rows now, and nothing else" {
    local header=$'id\tout_trade_no\torder_id\tuser_id\talipay_trade_no\ttotal_amount\tsubject\tpayment_type\tpayment_time'
    { echo "$header" && for day in 1 2 3 4; do payment $day 2021-06-0$day; done; } >pay
    split ods_payment_info pay payment_time
    payment 5 2021-06-03 >other
    split ods_payment_info other payment_time
    mkdir whole && payment 6 2021-06-04 >whole/pay
    build load TABLE=ods_payment_info SOURCE=whole/pay DAY=2021-06-04
    build mall DAY=2021-06-04
    holds ads_pay_user_count '1\n1\n2\n1\n'

    snapshot w/ods/ods_payment_info/dt=2021-06-01 >before
    sed -i '3,$d' pay
    split ods_payment_info pay payment_time
    local at=$PWD/w/ods/ods_payment_info/dt=2021-06
    expect 0 "no change in $at-01\nearlier rows removed from $at-02\nearlier rows removed from $at-03\n"
    snapshot w/ods/ods_payment_info/dt=2021-06-01 | diff before -
    piece ods_payment_info/dt=2021-06-02/pay "$header\n"
    [ ! -e "$at-03/pay" ]
    build mall DAY=2021-06-04
    holds ads_pay_user_count '1\n0\n1\n1\n'
}

@test "an instant goes to its day in TIME_ZONE, and other forms are read by their format" {
    printf 'ts,iso,local\n1622563199999,2021-06-01T15:59:59Z,01/06/2021 23:59\n' >first
    printf '1622563200000,2021-06-01T16:00:00Z,02/06/2021 00:00\n' | cat first - >a.csv
    for column in ts:epoch-ms iso:iso 'local:%d/%m/%Y %H:%M'; do
        rm -rf w
        TZ=America/New_York split ods_oidd a.csv "$column" TIME_ZONE=Asia/Shanghai
        cmp first w/ods/ods_oidd/day_id=20210601/a.csv
        sed 2d a.csv | cmp - w/ods/ods_oidd/day_id=20210602/a.csv
    done
    split ods_oidd a.csv ts
    expect 1 '' 'SPLIT=COLUMN:FORMAT reads other forms'
    split ods_oidd a.csv ts:epoch-ms
    expect 2 '' 'set TIME_ZONE'
    split ods_oidd a.csv iso:iso
    expect 1 '' 'TIME_ZONE'
    split ods_oidd a.csv ts:epoch-ms TIME_ZONE=Asia/Shangai
    expect 2 '' 'Asia/Shangai'
}

@test "a row without a readable time stops the load, and nothing changes" {
    payment 1 2021-06-01 >pay
    split ods_payment_info pay payment_time
    snapshot w/ods >before
    for time in soon '\N' '' 01/06/2021 1622512800 1622512800000 2021-06-01T00:00:00Z $'2021-06-01\textra'; do
        { payment 2 2021-06-02 && payment 3 "$time"; } >pay
        split ods_payment_info pay payment_time
        expect 1 '' 'pay:2: '
        snapshot w/ods | diff before -
    done
    echo secret >key
    split ods_payment_info pay payment_time MASK_KEY_FILE=key
    expect 1 '' 'has 10 fields, not 9: "(withheld)"'
    printf 'at\n2021-06-01\r2021-06-02\n' >a.csv
    split ods_oidd a.csv at
    expect 1 '' 'a.csv:2: column at: is not a date'
}

@test "a time may be wrapped as a build would accept it" {
    printf '%s\n' at '`2021-06-01 10:00:00' '="20210602100000"' 20210603100000.0 >a
    split ods_oidd a at
    piece ods_oidd/day_id=20210601/a 'at\n`2021-06-01 10:00:00\n'
    piece ods_oidd/day_id=20210602/a 'at\n="20210602100000"\n'
    piece ods_oidd/day_id=20210603/a 'at\n20210603100000.0\n'
}

@test "SPLIT is refused with a DAY, an unknown column or a table without times" {
    payment 1 2021-06-01 >pay
    split ods_payment_info pay payment_time DAY=2021-06-01
    expect 2 '' 'give no DAY or HOUR'
    split ods_payment_info pay paid
    expect 2 '' 'no column paid in a header, nor among the table'
    split ods_ciss_base_areas pay id
    expect 2 '' 'is not kept by time'
    split ods_nothing pay id
    expect 2 '' 'there is no table ods_nothing'
}

@test "more days than descriptors, in no order and with threads, lose no row" {
    awk 'BEGIN { print "n\tat"; for (i = 0; i < 500000; i++) printf "%09d\t2021-%02d-%02d\n", i, i % 4 + 1, i % 11 + 1 }' >a
    ulimit -n 32
    pipehouse load WAREHOUSE=w TABLE=ods_oidd SOURCE=a SPLIT=at >said
    (($(wc -l <said) == 44))
    grep -e '^n' -e 2021-03-07 a | cmp - w/ods/ods_oidd/day_id=20210307/a
    tsv-union --omit-header w/ods/ods_oidd | sort | cmp - <(sed 1d a)
}
