#!/usr/bin/env bats
# Tables that are written in .sql files.
# shellcheck disable=SC2154,SC2016 # bats sets $stderr; ${DAY} is for the SQL
load ../../suite
load ../../warehouse

DAILY='PARTITIONED BY (dt STRING)'
TODAY="PARTITION (dt = '\${DAY}')"

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p w/pipelines/store
    echo SUBJECTS=store >w/pipehouse.conf
    sql ods_sale <<<"CREATE EXTERNAL TABLE ods_sale (item STRING, price DECIMAL(10, 2)) $DAILY;"
}

sql() {
    cat >"w/pipelines/store/$1.sql"
}

# model TABLE COLUMNS QUERY: a daily table, whose query is on the third line of its file.
model() {
    printf '%s\n' "CREATE TABLE $1 ($2) $DAILY;" "INSERT OVERWRITE TABLE $1 $TODAY" "$3" | sql "$1"
}

total_where() {
    model "$1" 'total INT' "SELECT sum(price) FROM ods_sale WHERE $2"
}

# sold DAY=PRICE...
sold() {
    local sale
    for sale; do raw "ods_sale/dt=${sale%=*}/a" "tea\t${sale#*=}\n"; done
}

# reads TABLE/PARTITION DAY...: its manifest names just these raw days.
reads() {
    diff <(printf '%s\n' "${@:2}") <(grep -oP '^source\tods_sale/dt=\K[0-9-]+' "w/${1:0:3}/$1/_manifest" | sort -u)
}

@test "a table reads the days that its conditions choose, however they are written" {
    sold 2021-04-30=1 2021-05-30=2 2021-05-31=4 2021-06-01=8 2021-06-02=16 2021-06-03=32
    total_where ads_day "'\${DAY}' = dt"
    total_where ads_before "datediff('\${DAY}', dt) = 1"
    total_where ads_apart "dt IN ('\${DAY}', date_sub('\${DAY}', 3))"
    total_where ads_so_far "dt <= '\${DAY}'"
    total_where ads_week "dt BETWEEN date_sub(next_day('\${DAY}', 'MO'), 7) AND '\${DAY}'"
    total_where ads_to_date "dt BETWEEN trunc('\${DAY}', 'MM') AND '\${DAY}'"
    total_where ads_month "substr(dt, 1, 7) = substr('\${DAY}', 1, 7)"
    total_where ads_moving "dt > add_months('\${DAY}', -1) AND dt < '\${DAY}'"
    total_where ads_fixed "dt = '\${DAY}' OR dt = '2021-04-30'"
    total_where ads_whole true
    run -0 pipehouse store WAREHOUSE=w DAY=2021-06-02
    for result in day=16 before=8 apart=18 so_far=31 week=28 to_date=24 month=56 moving=14 fixed=17 whole=63; do
        holds "ads_${result%=*}/dt=2021-06-02" "${result#*=}\n"
    done
    reads ads_before/dt=2021-06-02 2021-06-01
    reads ads_apart/dt=2021-06-02 2021-05-30 2021-06-02
    reads ads_week/dt=2021-06-02 2021-05-31 2021-06-01 2021-06-02
    reads ads_to_date/dt=2021-06-02 2021-06-01 2021-06-02
    reads ads_month/dt=2021-06-02 2021-06-01 2021-06-02 2021-06-03
}

@test "a running total goes on after a day without data, and a late file reaches the later days" {
    sold 2021-06-01=1 2021-06-03=2
    model dws_total 'total INT' "SELECT sum(n) FROM (SELECT price AS n FROM ods_sale WHERE dt = '\${DAY}'
        UNION ALL SELECT total FROM dws_total WHERE dt = date_sub('\${DAY}', 1)) t"
    build store DAY=2021-06-03
    holds dws_total '1\n3\n'
    raw ods_sale/dt=2021-06-01/late 'silk\t10\n'
    build store DAY=2021-06-01
    holds dws_total '11\n13\n'
}

@test "a changed query, view, setting or delimiter builds a table again, and a comment does not" {
    sold 2021-06-01=1
    echo 'STORE_FACTOR number 2' >w/pipelines/store/settings
    sql view <<<"CREATE VIEW today AS SELECT price * \${STORE_FACTOR} AS n FROM ods_sale WHERE dt = '\${DAY}'"
    model ads_total 'total INT' 'SELECT sum(n) FROM today'
    build store DAY=2021-06-01
    sed -i "s/total INT/total INT COMMENT 'In yuan'/; s/^SELECT/-- all of it\n  &/" w/pipelines/store/ads_total.sql
    build store DAY=2021-06-01
    built
    build store DAY=2021-06-01 STORE_FACTOR=3
    holds ads_total '3\n'
    for edit in 's/sum(n)/& + 10/' 's/ AS n/ + 100&/' "/ods_sale (/s/;/ ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\\\t';/"; do
        sed -i "$edit" w/pipelines/store/*.sql
        build store DAY=2021-06-01 STORE_FACTOR=3
        built ads_total/dt=2021-06-01
    done
    holds ads_total '113\n'
    run -0 pipehouse ddl WAREHOUSE=w TABLE=ads_total
    [[ $output == *"COMMENT 'In yuan'"* ]]
}

@test "tables of hours, months and no partitions, which mix with shell tables" {
    sql more <<'END'
CREATE TABLE ods_hit (n INT) PARTITIONED BY (day_id STRING, hour STRING);
CREATE TABLE dwd_hit (n INT) PARTITIONED BY (day_id STRING, hour STRING);
CREATE TABLE ads_late (n INT) PARTITIONED BY (dt STRING);
CREATE TABLE ads_month (n INT) PARTITIONED BY (month_id STRING);
CREATE TABLE ads_ever (days ARRAY<STRING>);
INSERT OVERWRITE TABLE dwd_hit PARTITION (day_id = '${DAY_ID}', hour = '${HOUR}')
SELECT n FROM ods_hit WHERE day_id = '${DAY_ID}' AND hour = '${HOUR}';
INSERT OVERWRITE TABLE ads_late PARTITION (dt = '${DAY}')
SELECT sum(n) FROM ods_hit WHERE day_id = '${DAY_ID}' AND hour > '08';
INSERT OVERWRITE TABLE ads_month PARTITION (month_id = '${MONTH_ID}')
SELECT sum(n) FROM dws_hit WHERE dt LIKE concat(substr('${DAY}', 1, 7), '%');
INSERT OVERWRITE TABLE ads_ever SELECT sort_array(collect_set(dt)) FROM dws_hit;
END
    printf '@partition dt\nn integer\n' >w/pipelines/store/dws_hit.schema
    echo 'groupcount --sum n=n "$@" || cat notes.sql' >w/pipelines/store/dws_hit.sh
    sql notes <<<'This is for another program.'
    printf 'dws_hit/%%: dwd_hit/%%\n\t$(call build,store/dws_hit.sh)' >w/pipelines/store/rules.mk
    raw ods_hit/day_id=20210601/hour=08/a '1\n'
    raw ods_hit/day_id=20210601/hour=09/a '2\n'
    raw ods_hit/day_id=20210602/hour=09/a '4\n'
    build check
    expect 0 '7 tables checked, no faults\n'
    build backfill FROM=2021-06-01 TO=2021-06-02
    holds dwd_hit/day_id=20210601/hour=09 '2\n'
    holds ads_late '2\n4\n'
    holds ads_month/month_id=202106 '7\n'
    holds ads_ever '["2021-06-01","2021-06-02"]\n'
    build hive -e 'SELECT days[1] FROM ads_ever'
    expect 0 '2021-06-02\n'
}

@test "raw files are checked and masked, and properties say what a schema would" {
    sql ods_sale <<<"CREATE TABLE ods_sale (buyer STRING, price INT) $DAILY
        TBLPROPERTIES ('pipehouse.people' = 'buyer', 'pipehouse.masked' = 'buyer', 'pipehouse.key' = 'buyer')"
    model dwd_sale 'buyer STRING, price INT' "SELECT buyer, price FROM ods_sale WHERE dt <= '\${DAY}'"
    raw ods_sale/dt=2021-06-01/a.csv 'Price,Buyer\r\n1,ann\r\n'
    raw ods_sale/dt=2021-06-02/a 'ann\t2\nann\t3\nbob\tfree\n'
    head -c 32 /dev/zero | tr '\0' k >key
    build store DAY=2021-06-02 MASK_KEY_FILE=key
    [[ $status == 1 && $stderr == *"repeats an earlier row's"* ]]
    build store DAY=2021-06-02 MASK_KEY_FILE=key MAX_REJECTS=70
    run -0 groupcount --by buyer --sum price=price --omit-header w/dwd/dwd_sale/dt=2021-06-02
    [[ $output =~ ^[0-9A-F]{32}.3$ ]]
    build export TABLE=dwd_sale DAY=2021-06-02 OUT=out.csv MASK_KEY_FILE=key
    [[ $status != 0 && $stderr == *people* ]]
}

@test "check names the file and line of what cannot be a daily table" {
    local sql message
    while IFS='|' read -r sql message; do
        printf '%s\n' "CREATE TABLE ads_a (n INT) $DAILY;" "${sql/@/INSERT OVERWRITE TABLE ads_a $TODAY SELECT}" | sql a
        build check
        echo "$sql: $stderr"
        [[ $status != 0 && $stderr == *store/a.sql:2*"$message"* ]]
    done <<'END'
@ prize FROM ods_sale|prize
@ 1 FROM ods_sail|no table ods_sail
@ 1, 2|takes 1 columns
@ 1 FROM ods_sale WHERE dt >= date_sub('${DAY}', 6)|later days
@ 1 FROM ods_sale WHERE dt = date_add('${DAY}', 1)|later days
@ 1 FROM ods_sale WHERE dt = '${DAY_ID}'|written as 2021-06-30
@ 1 FROM ods_sale WHERE dt = current_date|the clock
@ n FROM ads_a WHERE dt <= '${DAY}'|reads what it writes
@ ${NOTHING}|has no value
@ 1; INSERT OVERWRITE TABLE ads_a PARTITION (dt = '${DAY}') SELECT 2|also written at
INSERT INTO ads_a PARTITION (dt = '${DAY}') SELECT 1|INSERT OVERWRITE
INSERT OVERWRITE TABLE ads_a PARTITION (dt) SELECT 1, dt FROM ods_sale|PARTITION (dt = '${DAY}')
INSERT OVERWRITE TABLE ads_a PARTITION (dt = '2021-06-01') SELECT 1|PARTITION (dt = '${DAY}')
INSERT OVERWRITE TABLE ods_sale PARTITION (dt = '${DAY}') SELECT 1, 2|is raw
CREATE TABLE ads_b (n INT); INSERT OVERWRITE TABLE ads_b SELECT day('${DAY}')|no ${DAY}
CREATE TABLE ads_b (n INT) PARTITIONED BY (dt STRING, city STRING)|plain columns
CREATE TABLE ads_b (n INT) TBLPROPERTIES ('pipehouse.peple' = 'n')|no property
CREATE TABLE ads_b (n INT) TBLPROPERTIES ('pipehouse.key' = 'm')|names no column
CREATE TABLE ads_b (n INT); @ 1|no rule makes ads_b
CREATE TABLE ods_b (n INT) PARTITIONED BY (dt STRING) TBLPROPERTIES ('pipehouse.check' = 'rowz 1'); @ n FROM ods_b|rowz
CREATE TABLE orders (n INT)|its layer
TRUNCATE TABLE ads_a|pipehouse hive
END
}

@test "a query is split for Spark only where its pieces give the same rows" {
    model dwd_sale 'item STRING, price INT' "SELECT item, price FROM ods_sale WHERE dt = '\${DAY}' AND price > 0"
    local sales="(SELECT * FROM dwd_sale WHERE dt = '\${DAY}')"
    model ads_grouped 'n INT' "SELECT count(*) FROM $sales a GROUP BY price"
    model ads_joined 'n INT' "SELECT count(*) FROM $sales a LEFT JOIN $sales b ON a.item = b.item GROUP BY a.item"
    model ads_nulls 'n INT' "SELECT count(*) FROM $sales a LEFT JOIN $sales b ON a.item = b.item GROUP BY b.item"
    model ads_total 'n INT' "SELECT count(*) FROM $sales a"
    model ads_top 'n INT' "SELECT price FROM $sales a LIMIT 1"
    model ads_unlike 'n INT' "SELECT price FROM $sales a WHERE item NOT IN (SELECT item FROM $sales b WHERE price > 1)"
    mkdir w/pipelines/store/tasks
    echo 'cd store/.models; grep split: *' >w/pipelines/store/tasks/splits.sh
    build splits
    expect 0 'ads_grouped.sh:# split: by price\nads_joined.sh:# split: by item\ndwd_sale.sh:# split: files\n'
}

# bats test_tags=slow
@test "the subject growth in SQL gives the rows of the built-in tables" {
    deliver built 2018-04-30 3 mall
    pipehouse growth WAREHOUSE=built FROM=2018-04-30 TO=2018-05-02 >/dev/null
    pipehouse metrics WAREHOUSE=w ODS=built/ods PIPELINES="$ROOT/tests/models" SUBJECTS=metrics,mall \
        FROM=2018-04-30 TO=2018-05-02 >/dev/null
    same_growth built w
}

@test "a message shows the variables of a statement as they were written" {
    model ads_n 'n INT' "SELECT nope FROM ods_sale WHERE dt = '\${DAY}' AND '\${DAY_ID}' > ''"
    build check
    expect 2 '' "dt = '\${DAY}' AND '\${DAY_ID}'"
}
