#!/usr/bin/env bats
load ../../suite

FILES=warehouse/hive/files
TABLES=$FILES/user/hive/warehouse

hive() {
    pipehouse hive -e "$1" "${@:2}"
}

# answers SQL FORMAT
answers() {
    given '' hive "$1"
    expect 0 "$2"
}

# refuses SQL MESSAGE
refuses() {
    given '' hive "$1"
    ((status)) || return
    expect "$status" '' "$2"
}

build_web_log() {
    mkdir -p warehouse/ods/ods_web_log/day=2021-06-01/hour=09
    printf '/shop/%s\n' tea{,,,,,,,,,} silk{,,,,,,,,} >warehouse/ods/ods_web_log/day=2021-06-01/hour=09/a
    pipehouse web DAY=2021-06-01
}

@test "hive takes the flags of Hive's command line, prints as it does, and stops at the first failure" {
    echo 'CREATE DATABASE IF NOT EXISTS shop; SET hivevar:c=3' >first.sql
    # shellcheck disable=SC2016,SC2028
    echo 'SELECT ${a}, ${hiveconf:b}, ${c}, "${env:DAY}", NULL, "a\\b", array(1, 2); exit; SELECT 0' >job.sql
    DAY=mine given '' pipehouse hive WAREHOUSE=w -S -i first.sql -f job.sql -d a=1 -hiveconf b=2
    expect 0 '1\t2\t3\tmine\tNULL\ta\\b\t[1,2]\n'
    given 'CREATE TABLE t (n INT); SHOW TABLES;\nSELECT x FROM t; DROP TABLE t' pipehouse hive --database shop WAREHOUSE=w
    expect 2 't\n' 'standard input:2'
    given '' hive 'SET hive.cli.print.header=true; SELECT count(*) AS n FROM shop.t' WAREHOUSE=w
    expect 0 'n\n0\n'
    given '-- a comment\rSELECT 1; -- another\rSELECT 2' pipehouse hive
    expect 0 '1\n2\n'
    given '' pipehouse hive --database nowhere -e 'SELECT 1'
    expect 2 '' 'no database nowhere'
}

@test "inserts are static or dynamic, overwrite or add, and take the declared types" {
    hive "CREATE TABLE t (id STRING, paid DECIMAL(6, 2)) PARTITIONED BY (dt STRING, hour INT) STORED AS AVRO;
        INSERT INTO t PARTITION (dt = 06, hour = '09') VALUES ('a', 1.005), ('', NULL);
        INSERT INTO t PARTITION (dt = '06', hour) SELECT 'b', 2, 9 UNION ALL SELECT 'c', 3, 10;
        INSERT OVERWRITE TABLE t SELECT upper(id), paid * 2, dt, hour FROM t WHERE hour = 10;
        INSERT INTO t (hour, dt, id) VALUES (NULL, '../a/b=%', 'd');
        INSERT OVERWRITE TABLE t PARTITION (dt = '06', hour = 9) IF NOT EXISTS SELECT 'never', 0"
    answers 'SELECT * FROM t ORDER BY id' '\tNULL\t06\t9\nC\t6.00\t06\t10\na\t1.01\t06\t9\nb\t2.00\t06\t9\nd\tNULL\t../a/b=%%\tNULL\n'
    answers "SHOW PARTITIONS t PARTITION (dt = '06')" 'dt=06/hour=10\ndt=06/hour=9\n'
    answers "ALTER TABLE t DROP PARTITION (hour > 9), PARTITION (dt < '0'); TRUNCATE TABLE t; SHOW PARTITIONS t; SELECT * FROM t" 'dt=06/hour=9\n'
    refuses 'INSERT INTO t PARTITION (dt = 2021-06-01, hour = 1) VALUES (1, 2)' 'in quotes'
    refuses "INSERT INTO t PARTITION (dt, hour) VALUES (1, 2, repeat('x', 300), 1)" 'limit of 255 bytes'
    pipehouse verify
}

@test "several inserts from one FROM happen all or not at all" {
    hive 'CREATE TABLE a AS SELECT explode(array(1, 2)) AS n; CREATE TABLE b LIKE a'
    refuses 'FROM a INSERT INTO b SELECT n INSERT OVERWRITE TABLE a SELECT (SELECT n FROM a)' 'more than one row'
    answers 'SELECT * FROM b' ''
    answers 'FROM a INSERT OVERWRITE TABLE a SELECT n * 10 INSERT INTO b SELECT n WHERE n = 1 INSERT INTO b SELECT -n WHERE n = 2;
        SELECT * FROM a UNION ALL SELECT * FROM b ORDER BY 1' '-2\n1\n10\n20\n'
}

@test "a table reads its loaded files and its parts together, also after its columns change" {
    echo '1,tea,extra' >day.txt
    gzip -k day.txt
    hive "CREATE TABLE t (id INT, item STRING) PARTITIONED BY (dt STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        LOAD DATA LOCAL INPATH 'day.txt*' INTO TABLE t PARTITION (dt = 'a');
        INSERT INTO t PARTITION (dt = 'a') VALUES (2, 'x,y');
        ALTER TABLE t ADD COLUMNS (note STRING) CASCADE; ALTER TABLE t CHANGE id number DOUBLE;
        INSERT INTO t PARTITION (dt = 'b') VALUES (3.5, 'ink', 'new')"
    answers 'SELECT * FROM t ORDER BY number' '1.0\ttea\textra\ta\n1.0\ttea\textra\ta\n2.0\tx,y\tNULL\ta\n3.5\tink\tnew\tb\n'
    answers "SELECT count(*) FROM t WHERE dt = 'b'" '1\n'
    pipehouse verify
}

@test "a quote in delimited text is text, whatever the file is called" {
    printf 'size,item\r\n5" disk,"new"\r\n' >items.csv
    answers "CREATE TABLE t (size STRING, item STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
        TBLPROPERTIES ('skip.header.line.count' = '1'); LOAD DATA LOCAL INPATH 'items.csv' INTO TABLE t; SELECT * FROM t" '5" disk\t"new"\n'
}

@test "an external table keeps its files, and MSCK finds them and those that were delivered" {
    create="CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (hour INT) LOCATION 'hdfs://namenode:8020/data/t'"
    hive "$create; INSERT INTO t PARTITION (hour) VALUES (1, 1), (2, 2); ALTER TABLE t DROP PARTITION (hour = 1); DROP TABLE t"
    mkdir -p $FILES/data/t/hour=09 $FILES/elsewhere $FILES/inbox
    echo 9 >$FILES/data/t/hour=09/a
    echo 7 >$FILES/elsewhere/a
    echo 8 >$FILES/inbox/a
    answers "$create; SELECT * FROM t; MSCK REPAIR TABLE t; ALTER TABLE t ADD PARTITION (hour = 7) LOCATION '/elsewhere';
        LOAD DATA INPATH '/inbox' INTO TABLE t PARTITION (hour = 9); SELECT * FROM t ORDER BY n" '1\t1\n2\t2\n7\t7\n8\t9\n9\t9\n'
    [ ! -e $FILES/inbox/a ]
    refuses 'TRUNCATE TABLE t' external
    hive "ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL' = 'FALSE'); DROP TABLE t"
    [ ! -e $FILES/data/t ]
}

@test "views, renamed tables and temporary tables" {
    hive "CREATE DATABASE d; USE d; CREATE TABLE new AS SELECT 1 AS n; ALTER TABLE new RENAME TO t; CREATE TABLE new (s STRING);
        CREATE VIEW default.v (twice) AS SELECT n * 2 FROM t"
    answers 'SELECT twice FROM v; SELECT * FROM d.new; SHOW VIEWS' '2\nv\n'
    answers 'USE d; CREATE TEMPORARY TABLE t AS SELECT 5 AS n; INSERT INTO t VALUES (6); SELECT sum(n) FROM t' '11\n'
    answers 'SELECT * FROM d.t' '1\n'
    refuses 'ALTER VIEW v AS SELECT * FROM v' 'would read itself'
    refuses 'DROP DATABASE d' CASCADE
    answers 'DROP DATABASE d CASCADE; SHOW DATABASES' 'default\n'
    [ -z "$(find $FILES -type f)" ]
}

@test "SHOW CREATE TABLE makes the same table again" {
    hive "CREATE TABLE t (\`a b\` MAP<STRING, ARRAY<INT>> COMMENT 'it\\'s; 茶') PARTITIONED BY (dt DATE)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' STORED AS TEXTFILE"
    hive 'SHOW CREATE TABLE t' >first.sql
    pipehouse hive WAREHOUSE=other -f first.sql
    hive 'SHOW CREATE TABLE t' WAREHOUSE=other | diff first.sql -
    hive 'DESCRIBE t' WAREHOUSE=other | head -n 2 | sed 's/ *\t/|/g; s/ *$//' |
        diff - <(printf '%s\n' "a b|map<string,array<int>>|it's; 茶" 'dt|date|')
}

@test "a directory gets Hive's text, and a local one is never emptied" {
    query="SELECT 'a', NULL, array(1, 2), map('k', 'v')"
    mkdir -p $FILES/out mine
    touch $FILES/out/old mine/precious
    hive "INSERT OVERWRITE DIRECTORY '/out' $query"
    printf 'a\1\\N\0011\0022\1k\3v\n' | cmp - <(cat $FILES/out/*)
    for _ in 1 2; do hive "INSERT OVERWRITE LOCAL DIRECTORY 'out' ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
        COLLECTION ITEMS TERMINATED BY '|' MAP KEYS TERMINATED BY ':' NULL DEFINED AS '' $query"; done
    [ "$(cat out/*)" = 'a,,1|2,k:v' ]
    refuses "INSERT OVERWRITE LOCAL DIRECTORY 'mine' $query" precious
    refuses "INSERT OVERWRITE DIRECTORY '/out' SELECT 'a\\nb'" 'line end'
}

@test "no statement changes what is outside the root, or another table's folder" {
    mkdir -p mine $FILES
    echo 1 >mine/a
    ln -s "$PWD/mine" $FILES/link
    hive "CREATE TABLE local_one (n INT) LOCATION 'file://$PWD/mine'; CREATE TABLE linked (n INT) LOCATION '/link';
        CREATE TABLE inner_one AS SELECT 1 AS n"
    answers 'SELECT * FROM local_one' '1\n'
    refuses "CREATE TABLE t (n INT) LOCATION '/../../../mine'" 'leads out of HIVE_ROOT'
    refuses 'INSERT OVERWRITE TABLE local_one SELECT 2' 'below HIVE_ROOT'
    refuses 'INSERT INTO linked SELECT 2' 'below HIVE_ROOT'
    refuses "INSERT OVERWRITE DIRECTORY '/' SELECT 2" 'below HIVE_ROOT'
    refuses "INSERT OVERWRITE DIRECTORY '/user' SELECT 2" 'inner_one lies in it'
    hive "LOAD DATA INPATH '/link/a' INTO TABLE inner_one; DROP TABLE local_one; DROP TABLE linked"
    [ "$(ls mine)" = a ]
    given '' hive "INSERT OVERWRITE DIRECTORY '/warehouse/ads' SELECT 2" HIVE_ROOT=.
    expect 1 '' "the warehouse's own"
}

@test "built tables are read with their types, and cannot be changed" {
    build_web_log
    answers 'SELECT shop, hour FROM ads_web_log ORDER BY `count` DESC LIMIT 1; SHOW PARTITIONS ads_web_log' 'tea\t09\nday=2021-06-01/hour=09\n'
    for sql in 'DROP TABLE ads_web_log' 'TRUNCATE TABLE ads_web_log' 'CREATE TABLE ads_web_log (n INT)'; do
        refuses "$sql" 'the warehouse builds ads_web_log'
    done
    answers 'CREATE TABLE dwd_order_info (n INT); SHOW TABLES LIKE "dwd*"' 'dwd_order_info\ndwd_web_log\n'
}

@test "a Java function is refused by name, and TRANSFORM runs an added file" {
    refuses "ADD JAR /x.jar; CREATE TEMPORARY FUNCTION shout AS 'com.example.Shout'" 'Java function shout'
    mkdir tools
    printf '#!/bin/sh\ntr a-z A-Z\n' >tools/shout.sh
    answers "ADD FILE tools/shout.sh; SELECT TRANSFORM ('tea', 1) USING 'shout.sh' AS (item, n INT);
        SELECT county_city('341003')" 'TEA\t1\n3410\n'
    refuses "SELECT TRANSFORM (1) USING 'false' AS n" 'failed'
}

@test "a damaged part is not read, and verify and status tell of it" {
    hive "CREATE TABLE t (n INT) PARTITIONED BY (k STRING); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')"
    sed -i s/1/7/ $TABLES/t/k=a/part*
    rm $TABLES/t/k=b/part*
    answers "SELECT n FROM t WHERE k = 'c'" '3\n'
    refuses "SELECT n FROM t WHERE k = 'a'" 'is damaged or was edited'
    refuses "SELECT n FROM t WHERE k = 'b'" part-00000
    given '' pipehouse verify
    expect 1 '3 partitions checked, 2 faults\n' 'is missing'
    pipehouse status | cut -f 1-3,5 | tail -n 2 | diff - <(printf 't\tk=b\tmissing\t\\N\nt\tk=c\tbuilt\t1\n')
}

@test "export and ddl know these tables" {
    hive "CREATE DATABASE shop; CREATE TABLE shop.t (paid DECIMAL(6, 2) COMMENT 'Yuan') PARTITIONED BY (dt DATE, city STRING);
        INSERT INTO shop.t VALUES (1, '2021-06-01', 'a/b'), (2, '2021-06-02', NULL)"
    pipehouse export TABLE=shop.t OUT=all.csv
    tsv-union all.csv | diff - <(printf 'dt\tcity\tpaid\n2021-06-01\ta/b\t1.00\n2021-06-02\t\t2.00\n')
    pipehouse export TABLE=shop.t FORMAT=hive OUT=out DAY=2021-06-01
    [ "$(grep -r . out)" = out/shop.t/dt=2021-06-01/city=a%2Fb/part-00000.txt:1.00 ]
    pipehouse export TABLE=shop.t FORMAT=postgres DAY=2021-06-02 | grep -Fx "DELETE FROM \"t\" WHERE \"dt\" IN (NULL, '2021-06-02');"
    hive 'CREATE TABLE odd (`a b` INT)'
    pipehouse ddl DIALECT=duckdb 2>&1 | grep -F 'odd is left out'
    pipehouse ddl TABLE=shop.t | pipehouse hive WAREHOUSE=other
    given '' hive 'SELECT * FROM shop.t ORDER BY paid' WAREHOUSE=other
    expect 0 '1.00\t2021-06-01\ta/b\n2.00\t2021-06-02\tNULL\n'
}

@test "what is made from a table of people is not exported unasked, and erase names it" {
    mkdir -p warehouse/dwd/dwd_start_log
    hive 'CREATE TABLE copy AS SELECT * FROM dwd_start_log; CREATE TABLE counts AS SELECT count(*) AS n FROM copy'
    [ -z "$(find warehouse/hive -perm /o=rwx)" ]
    given '' pipehouse export TABLE=counts OUT=counts.csv
    expect 1 '' 'only with SUPPRESS=0'
    echo 7 >ids
    given '' pipehouse erase PEOPLE=ids
    expect 1 '0 rows removed\n' 'default.copy'
}

@test "jobs that run at once lose nothing, and one waits only for its own tables" {
    hive 'CREATE TABLE counter AS SELECT 0 AS n; CREATE TABLE log (n INT); CREATE TABLE slow (s STRING)'
    mkfifo gate
    hive "INSERT INTO slow SELECT TRANSFORM (1) USING 'cat gate' AS s" 3>&- &
    slow=$! jobs=()
    exec 4>gate
    for i in 1 2 3 4 5 6; do
        hive "INSERT OVERWRITE TABLE counter SELECT n + 1 FROM counter; INSERT INTO log SELECT $i FROM counter" 3>&- 4>&- &
        jobs+=($!)
    done
    for job in "${jobs[@]}"; do wait "$job"; done
    exec 4>&-
    wait $slow
    answers 'SELECT n FROM counter; SELECT sum(n) FROM log' '6\n21\n'
}

# bats test_tags=slow
@test "random kills during dynamic inserts leave every table as before or as after" {
    python3 "$ROOT/tests/property/hive_kills.py"
}

@test "a script may have odd spaces, comments in any encoding, and settings that are not SQL" {
    given '\xef\xbb\xbf-- \xd6\xd0;\r\nSELECT\xe3\x80\x801,\xc2\xa0"a\xe3\x80\x80b";\r\n\xef\xbb\xbfSELECT /* \xff; */ 2\x1a' pipehouse hive
    expect 0 '1\ta\xe3\x80\x80b\n2\n'
    answers "SET name=Li's job; SET path=/logs/*; SET day='a;b'; SET name; SET path; SET none; SELECT \${day}" \
        "name=Li's job\npath=/logs/*\nnone is undefined\na;b\n"
    refuses "SET name='job; SELECT 1" 'never closed'
    refuses "/* SELECT 1" 'never closed'
    given '\xff\xfeS\0E\0T\0' pipehouse hive
    expect 2 '' 'save the file as UTF-8'
}

@test "UPDATE, DELETE and MERGE change rows, and a row with two matches changes nothing" {
    hive "CREATE TABLE t (id INT, paid DECIMAL(4, 1)) PARTITIONED BY (dt STRING);
        INSERT INTO t VALUES (1, 1, 'a'), (2, NULL, 'a'), (3, 3, 'b'), (4, 4, 'c');
        CREATE TABLE s AS SELECT * FROM VALUES (1, 10), (4, -1), (5, 50), (6, -1) AS v(id, paid);
        UPDATE t SET paid = paid + 0.25 WHERE id IN (SELECT id FROM s); DELETE FROM t WHERE paid = 3"
    answers 'SELECT * FROM t ORDER BY id' '1\t1.3\ta\n2\tNULL\ta\n4\t4.3\tc\n'
    hive "MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND s.paid < 0 THEN DELETE
        WHEN MATCHED THEN UPDATE SET paid = t.paid + s.paid WHEN NOT MATCHED AND paid > 0 THEN INSERT VALUES (id, paid, 'd')"
    refuses 'MERGE INTO t USING (SELECT 1 AS id FROM s) x ON t.id = x.id WHEN MATCHED THEN DELETE' 'matches several rows'
    refuses 'UPDATE t SET payd = 1' 'payd is no column'
    answers 'SELECT * FROM t ORDER BY id' '1\t11.3\ta\n2\tNULL\ta\n5\t50.0\td\n'
    pipehouse verify
}

@test "dfs makes, copies, moves and removes files, but only below the root" {
    echo 7 >n.txt
    answers "CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (dt STRING) LOCATION '/t';
        dfs -mkdir -p /t/dt=1; dfs -put n.txt /t/dt=1; dfs -cp /t/dt=1 /t/dt=2; dfs -cp /t/dt=1 /t/dt=3; dfs -mv /t/dt=3 /t/dt=4;
        dfs -rm /t/dt=2/*; dfs -rm -r -f /none; MSCK REPAIR TABLE t; SELECT * FROM t" '7\t1\n7\t4\n'
    [ "$(hive 'dfs -ls /t/dt=4' | awk '{ print $5, $8 }')" = '2 /t/dt=4/n.txt' ]
    refuses 'dfs -put n.txt /t/dt=1' 'already there'
    refuses 'dfs -mv /t/*/n.txt /t' 'already there'
    refuses 'dfs -rm /t/dt=1' 'add -r'
    echo 1 >warehouse/hive/outside
    refuses 'dfs -cp /{..,a}/outside /t' 'there is no file'
    refuses "LOAD DATA INPATH '/.*/outside' INTO TABLE t PARTITION (dt=1)" 'no '
    refuses "dfs -rm file:$PWD/n.txt" 'only what is below HIVE_ROOT'
    refuses "dfs -mv file:$PWD/n.txt /t" 'only what is below HIVE_ROOT'
    refuses 'dfs -rm -r /' 'cannot'
    answers 'SELECT sum(n) FROM t' '14\n'
}

@test "COMPRESS packs what an INSERT writes" {
    hive "CREATE TABLE t (n INT) PARTITIONED BY (dt STRING); INSERT INTO t VALUES (1, 'a'), (2, 'b')" COMPRESS=zstd
    answers "INSERT INTO t VALUES (3, 'b'), (4, 'c'); SELECT sum(n) FROM t" '10\n'
    [ "$(zstd -dc "$TABLES"/t/dt=b/*.zst)" = $'n\n2\nn\n3' ]
    [[ $(pipehouse ddl TABLE=t DIALECT=spark) == *t_lines* ]]
    pipehouse verify
}
