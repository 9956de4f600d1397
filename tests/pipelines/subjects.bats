#!/usr/bin/env bats
# The tables of tour, mall and web, from raw rows few enough to work out by hand.
# shellcheck disable=SC2154 # bats sets $stderr
load ../suite
load ../warehouse

signal() {
    raw ods_oidd/day_id=20180503/a '13800000000\t20180503140000,20180503080000\t8310106\t121.4\t31.2\tB\t121455031245040\t1\t\\N\toidd\n'
}

PROFILE='13800000000\tsome name\t2\t20\t34010400000\t83401\t华为\t3000\t59\t\\N\t117210031795040\t8340104\n'

@test "a tourist is counted once under each indicator" {
    signal
    raw ods_usertag/month_id=201805/a "$PROFILE"
    build tour DAY=20180503
    holds dws_province_tourist_msk_d '13800000000\t8340104\t831\t6.00\t407417\n'
    holds ads_city_tourist_d "$(printf '83101\\t%s\\t1\\n' 'age\t[20,25)' 'conpot\t\\N' 'distance_km\t[400,800)' 'gender\t2' \
        'number_attr\t83401' 'resi_city\t83401' 'stay_hours\t[6,9)' 'total\tall' 'trmnl_brand\t华为')"
}

@test "a day without its month of profiles uses the latest before it, with a warning" {
    signal
    raw ods_usertag/month_id=201806/a ''
    build tour DAY=20180503
    [[ $status == 1 && $stderr == *ods_usertag/month_id=201805* ]]
    raw ods_usertag/month_id=201712/a ''
    raw ods_usertag/month_id=201803/a "$PROFILE"
    build tour DAY=20180503
    [[ $stderr == *'no month 2018-05, so its days use dim_usertag_msk_m/month_id=201803'* ]]
    holds dws_county_tourist_msk_d '13800000000\t8340104\t8310106\t6.00\t407417\n'
    raw ods_usertag/month_id=201805/a ''
    build tour DAY=20180503
    holds dws_county_tourist_msk_d ''
    grep -x $'note\ttourist-filter\tusers without a home\t1' w/dws/dws_county*/*/_manifest
}

@test "profiles may come as a spreadsheet saves them, in GBK" {
    signal
    raw ods_usertag/month_id=201805/a "$PROFILE"
    pipehouse tour WAREHOUSE=clean ODS=w/ods DAY=20180503
    rm w/ods/ods_usertag/month_id=201805/a
    printf '%s\r\n' '用户画像' 'Age;MDN ;name;gender;id_number;number_attr;trmnl_brand;trmnl_price;packg;conpot;resi_grid_id;resi_county_id' \
        '20;13800000000;some name;2;34010400000;83401;华为;3000;59;\N;117210031795040;8340104' ';;;;;;;;;;;' |
        iconv -t GBK >w/ods/ods_usertag/month_id=201805/画像.csv
    build tour DAY=20180503
    [[ $status == 1 && $stderr == *'not UTF-8'* ]]
    build tour DAY=20180503 ENCODING=gbk
    cmp {w,clean}/dim/dim_usertag_msk_m/month_id=201805/part-00000.tsv
}

@test "with a mask key no number, name or id is stored or shown, and the counts are the same" {
    signal
    raw ods_oidd/day_id=20180503/b '13800000000\tbroken\n'
    raw ods_usertag/month_id=201805/a "$PROFILE$PROFILE"
    echo 'a secret' >key
    pipehouse daily WAREHOUSE=open ODS=w/ods DAY=20180503 MAX_REJECTS=50%
    run ! pipehouse daily WAREHOUSE=masked ODS=w/ods DAY=20180503 MASK_KEY_FILE=key
    echo "$output" >messages
    pipehouse daily WAREHOUSE=masked ODS=w/ods DAY=20180503 MASK_KEY_FILE=key MAX_REJECTS=50%
    run ! grep -r -e 13800000000 -e 'some name' -e 34010400000 -e 'a secret' masked messages
    run ! grep -r 13800000000 open/ads
    cmp {open,masked}/ads/ads_city_tourist_d/day_id=20180503/part-00000.tsv
    echo 'another' >key
    pipehouse status WAREHOUSE=masked ODS=w/ods MASK_KEY_FILE=key | grep 'setting MASK_KEY_FILE changed'
}

@test "events keep their source text, and each type has its own columns" {
    raw ods_event_log/dt=2018-05-01/a '15|{"cm":{"mid":"m","uid":7},"et":[{"en":"ad", "kv":{"source":1.50,"content":"a|b\\n"}},{"en":"other"}]}\n'
    build mall DAY=2018-05-01
    given '' tsv-map --keep mid_id,user_id,event_json,server_time --omit-header w/dwd/dwd_base_event_log
    expect 0 'm\t7\t{"en":"ad", "kv":{"source":1.50,"content":"a|b\\\\n"}}\t15\nm\t7\t{"en":"other"}\t15\n'
    given '' tsv-map --keep ad_source,content,detail,server_time --omit-header w/dwd/dwd_ad_log
    expect 0 '1.50\ta|b\\n\t\\N\t15\n'
    holds dwd_praise_log ''
    holds ads_pay_user_ratio '0\t0\t\\N\n'
}

@test "devices and payers are new once, and the ratio and last payment add up over days" {
    raw ods_start_log/dt=2018-05-01/a '{"mid":"a"}\n{"mid":"b"}\n{"mid":""}\n{"mid":"a"}\n'
    raw ods_start_log/dt=2018-05-02/a '{"mid":"b"}\n{"mid":""}\n'
    raw ods_user_info/dt=2018-05-01/a '1\tfirst\t1990-01-01\tF\tnull\t2\t2018-01-01 08:00:00.0\n'
    raw ods_user_info/dt=2018-05-02/a ''
    raw ods_payment_info/dt=2018-05-01/a 'p\tx\to\t1\tx\t9.9\ts\tt\t2018-05-01 10:00:00\nq\tx\to\t2\tx\t0\ts\tt\t2018-05-01 10:00:00\n'
    raw ods_payment_info/dt=2018-05-02/a 'r\tx\to\t1\tx\t1\ts\tt\t2018-05-02 10:00:00\ns\tx\to\t2\tx\t0.005\ts\tt\t2018-05-02 10:00:00\n'
    build mall DAY=2018-05-02
    holds dws_user_action/dt=2018-05-01 '1\t0\t0.00\t1\t9.90\t0\n2\t0\t0.00\t1\t0.00\t0\n'
    holds ads_new_mid_count '2018-05-01\t3\n2018-05-02\t0\n'
    holds dws_pay_user_detail '1\tfirst\t1990-01-01\tF\t\\N\t2\n2\t\\N\t\\N\t\\N\t\\N\t\\N\n'
    holds ads_pay_user_ratio '1\t3\t33.33\n2\t3\t66.67\n'
    holds ads_user_last_pay '1\t2018-05-01\n1\t2018-05-02\n2\t2018-05-02\n'
}

@test "shops are ranked from access logs as from paths" {
    line='10.0.0.1 - - [03/May/2018:09:00:00 +0800] "GET %s HTTP/1.1" 200 5\\n'
    # shellcheck disable=SC2059
    raw ods_web_log/day=2018-05-03/hour=09/a "$(printf "$line" '/shop/b?x' /shop/a/1 /shop/c /shop/c#top /en/shop/a)"
    build web DAY=20180503 WEB_FORMAT=access
    holds ads_web_log 'c\t2\t1\na\t1\t2\nb\t1\t2\n'
}
