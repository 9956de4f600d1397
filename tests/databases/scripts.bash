# What holds for either database. A suite defines FORMAT; client, which runs a script; ask, which prints
# a query's rows with | between values; and hex COLUMN, the SQL for a value's UTF-8 in lower-case hex.
# shellcheck disable=SC2016,SC2154

# A subject with awkward names, whose table is its raw data.
odd_subject() {
    mkdir -p p/odd
    printf '%s\n' '@partition dt' line >p/odd/ods_odd.schema
    cat >p/odd/ads_odd.schema <<'END'
@about It's a \ test; :missing
@partition dt
n integer
order text -- \'); DROP TABLE ads_odd; --
a"b`c'd,e;:f\g decimal(2)
名 time
END
    cat >p/odd/ads_odd.sh <<'END'
#!/usr/bin/env bash
# rows: checked
grep -oP '^[^@ ]+' odd/ads_odd.schema | paste -s
sed 's/\t$/\t\\N/' "$1"/*
END
    printf '%s\n' 'ads_odd/%: ods/ods_odd/%' $'\t$(call build,odd/ads_odd.sh)' >p/odd/rules.mk
}

# odd DAY FORMAT: builds that day of May from these rows.
odd() {
    [ -d p ] || odd_subject
    raw "ods_odd/dt=2018-05-0$1/part" "$2"
    pipehouse odd WAREHOUSE=w PIPELINES=p "DAY=2018-05-0$1" >/dev/null
}

script() {
    pipehouse export WAREHOUSE=w PIPELINES=p "FORMAT=$FORMAT" "$@"
}

# answers QUERY FORMAT
answers() {
    given '' ask "$1"
    expect 0 "$2"
}

# As printf takes them. The stream's own escapes are then undone as %b does it.
# shellcheck disable=SC1003
VALUES=('' ' ' "'" "''" '"' '`' '\\\\' '\\\\.' '\\\\N' NULL 'a\\nb' '\\n\\\\.\\n' '\\r\\n' '\\t' '\032' '\001'
    "\\\\\\\\'); DROP TABLE ads_odd; -- " ':missing' '\\\\q' '/* ' '#' '$$' '黄山' '黄\\\\' '😀' '007')

# check_values CLIENT_OPTION...
check_values() {
    local i rows='' wanted='' field
    for i in "${!VALUES[@]}"; do
        rows+="$i\t${VALUES[i]}\t1\t\\\\N\n"
        # shellcheck disable=SC2059
        printf -v field "${VALUES[i]//\\000/\\\\0}"
        wanted+="$(printf %b "$field" | od -An -v -tx1 | tr -d ' \n')\n"
    done
    odd 1 "${rows}9223372036854775807\t\\\\N\t123456789012345678901234567890123456.78\t9999-12-31 23:59:59\n"
    script TABLE=ads_odd | client "$@"
    answers "SELECT $(hex 'o.order') FROM ads_odd o WHERE n < 100 ORDER BY n" "$wanted"
    answers 'SELECT * FROM ads_odd o WHERE o.order IS NULL' \
        '2018-05-01|9223372036854775807|NULL|123456789012345678901234567890123456.78|9999-12-31 23:59:59\n'
}

check_doubles() {
    odd_subject
    sed -i 's/^n integer/n double/; s/^order text/order boolean/' p/odd/ads_odd.schema
    odd 1 '0.125\ttrue\t1\t\n'
    script TABLE=ads_odd | client
    answers "SELECT n * 2 FROM ads_odd o WHERE o.order = 'true'" '0.25\n'
}

check_replacing() {
    for day in 1 2 3; do odd "$day" "$day\told\t1\t\n"; done
    script TABLE=ads_odd | client
    odd 1 '4\tnew\t1\t\n'
    odd 2 '5\tnew\t1\t\n5\tnew\t1\t\n'
    odd 3 ''
    script TABLE=ads_odd FROM=2018-05-02 TO=2018-05-03 OUT=again.sql
    for _ in first second; do
        client <again.sql
        answers 'SELECT dt, n FROM ads_odd ORDER BY n' '2018-05-01|1\n2018-05-02|5\n2018-05-02|5\n'
    done
}

check_standing() {
    for day in 1 2; do odd "$day" "$day\told\t1\t\n"; done
    script TABLE=ads_odd | client
    raw ods_odd/dt=2018-05-02/late '3\tnew\t1\t\n'
    for _ in first second; do script TABLE=ads_odd | client; done
    answers 'SELECT n, standing FROM ads_odd ORDER BY n' '1|NULL\n2|out of date: its raw files changed\n'
    pipehouse odd WAREHOUSE=w PIPELINES=p DAY=2018-05-02
    script TABLE=ads_odd | client
    answers 'SELECT n, standing FROM ads_odd ORDER BY n' '1|NULL\n2|NULL\n3|NULL\n'
}

# check_cutting CLIENT_OPTION...: cuts before each word from the DELETE on, up to the last word that commits.
check_cutting() {
    odd 1 '1\told\t1\t\n'
    odd 2 '2\told\t1\t\n'
    script TABLE=ads_odd | client
    odd 2 '3\tnew\t1\t\n4\tnew\t1\t\n'
    script TABLE=ads_odd DAY=2018-05-02 >whole.sql
    mapfile -t cuts < <(sed "/^$LAST_STATEMENT/q" whole.sql | head -n -1 | grep -aboP '\S+' | sed -n '/:DELETE$/,$s/:.*//p')
    ((${#cuts[@]} > 20))
    for cut in "${cuts[@]}"; do
        head -c "$cut" whole.sql | client "$@" 2>/dev/null || true
    done
    answers 'SELECT n FROM ads_odd ORDER BY n' '1\n2\n'
    client "$@" <whole.sql
    answers 'SELECT n FROM ads_odd ORDER BY n' '1\n3\n4\n'
}

# check_refusal CLIENT_OPTION...: the table is the user's own, and takes only the first of the new rows.
check_refusal() {
    odd 1 '1\told\t1\t\n'
    script TABLE=ads_odd | client
    ask 'ALTER TABLE ads_odd ADD CHECK (n < 3)'
    odd 1 "2\t$(printf %0300000d 0)\t1\t\n3\tnew\t1\t\n"
    script TABLE=ads_odd >refused.sql
    run client "$@" <refused.sql
    [[ $output == *ERROR* ]]
    answers 'SELECT n FROM ads_odd' '1\n'
}

check_suppression() {
    mkdir p
    raw ods_oidd/day_id=20180501/part 'A\t20180501080000,20180501180000\t8310106\t\t\t\t121455031245040\t\t\t\n'
    raw ods_usertag/month_id=201805/part 'A\tn\t1\t30\t1\t1\tb\t1\t1\t1\t117210031795040\t8340104\n'
    pipehouse tour WAREHOUSE=w DAY=2018-05-01
    total="SELECT day_id, d_city_id, tourist_cnt, hidden FROM ads_city_tourist_d WHERE indicator = 'total'"
    script TABLE=ads_city_tourist_d SUPPRESS=0 | client
    answers "$total" '20180501|83101|1|NULL\n'
    script TABLE=ads_city_tourist_d | client
    answers "$total" '20180501|83101|NULL|tourist_cnt\n'
}

check_kinds_of_partition() {
    mkdir p
    raw ods_web_log/day=2021-06-01/hour=08/a '/shop/tea\n'
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/tea\n/shop/tea\n'
    raw ods_ciss_base_areas/a '340000\t安徽省\t0\t安徽\t0\t0\t1\t\t\n'
    pipehouse web WAREHOUSE=w DAY=2021-06-01
    pipehouse dims WAREHOUSE=w DAY=2021-06-01
    for _ in first second; do
        script TABLE=ads_web_log,dim_date,dim_location_province | client
        answers 'SELECT day, hour, shop, w.count FROM ads_web_log w ORDER BY hour' '2021-06-01|08|tea|1\n2021-06-01|09|tea|2\n'
        answers "SELECT count(*) FROM dim_date WHERE year = '2021'" '365\n'
        answers 'SELECT province FROM dim_location_province' '安徽省\n'
    done
}

# The hours that one day lacks are not deleted for being another's.
check_hours() {
    mkdir p
    for place in 01/hour={08,09} 02/hour=08 03/hour={08,09}; do raw "ods_web_log/day=2021-06-$place/a" '/shop/tea\n'; done
    pipehouse web WAREHOUSE=w FROM=2021-06-01 TO=2021-06-03
    script TABLE=ads_web_log >hours.sql
    client <hours.sql
    ask "INSERT INTO ads_web_log (day, hour) VALUES ('2021-06-02', '09')"
    client <hours.sql
    answers 'SELECT day, count(*) FROM ads_web_log GROUP BY day ORDER BY day' '2021-06-01|2\n2021-06-02|2\n2021-06-03|2\n'
    grep -F "IN ('2021-06-01', '2021-06-03') AND" hours.sql
}

check_many_rows() {
    odd 1 ''
    seq 100000 | sed 's/$/\tsome text\t0.01\t/' >w/ods/ods_odd/dt=2018-05-01/part
    pipehouse odd WAREHOUSE=w PIPELINES=p DAY=2018-05-01
    script TABLE=ads_odd >many.sql
    client <many.sql
    client <many.sql &
    client <many.sql
    wait "$!"
    answers 'SELECT count(*), sum(n) FROM ads_odd' '100000|5000050000\n'
}
