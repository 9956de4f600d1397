#!/usr/bin/env bats
# shellcheck disable=SC2016,SC2154
load ../suite

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p users orders/dt=1 orders/dt=2
    printf '1|茶|10|a,b\n2||9|b\n3|\\N|x\n' >users/0
    printf '1\t9.5\n2\t100\n' >orders/dt=1/0
    printf '01\t1.25\n\\N\t7\n' >orders/dt=2/0
    cat >tables.sql <<'END'
CREATE DATABASE shop; USE shop; -- it's a comment; with ${no} variable
CREATE EXTERNAL TABLE users (id BIGINT COMMENT 'a; b', name STRING, level INT, likes ARRAY<STRING>)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' COLLECTION ITEMS TERMINATED BY ',' LOCATION 'users';
CREATE EXTERNAL TABLE orders (id INT, paid DECIMAL(9, 2)) PARTITIONED BY (dt STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' LOCATION 'orders';
END
}

sql() {
    given '' tsv-sql -i tables.sql -e "$@"
}

@test "declared types decide order and keys, and one warning counts what cannot be converted" {
    sql 'SELECT ID, Level, likes FROM Users ORDER BY level DESC'
    expect 0 'ID\tLevel\tlikes\n1\t10\t["a","b"]\n2\t9\t["b"]\n3\t\\N\t\\N\n' \
        'tsv-sql: warning: values taken as NULL because level is not a number: 1'
    sql 'SELECT u.id, o.id, sum(paid) total FROM users u FULL JOIN orders o ON u.id = o.id GROUP BY 1, 2 ORDER BY 1'
    expect 0 'id\tid_2\ttotal\n\\N\t\\N\t7.00\n1\t1\t10.75\n2\t2\t100.00\n3\t\\N\t\\N\n'
}

@test "subqueries keep the meaning of NULL, and a count of no rows is 0" {
    sql 'SELECT id IN (SELECT id FROM orders) a, (SELECT count(*) FROM orders o WHERE o.id = u.id) n FROM users u ORDER BY id'
    expect 0 'a\tn\ntrue\t2\ntrue\t1\n\\N\t0\n'
    sql 'SELECT id FROM users WHERE id NOT IN (SELECT id FROM orders)'
    expect 0 'id\n'
    sql 'SELECT (SELECT id FROM orders) x'
    [[ $status == 1 && $stderr == *'more than one row'* ]]
}

@test "windows, grouping sets, generators and structs" {
    sql 'SELECT sum(paid) OVER (ORDER BY paid ROWS 1 PRECEDING) s, lag(id, 1, 0) OVER (ORDER BY paid) l FROM orders ORDER BY paid'
    expect 0 's\tl\n1.25\t0\n8.25\t1\n16.50\t\\N\n109.50\t1\n'
    sql 'SELECT x, grouping__id g, count(*) n FROM users LATERAL VIEW explode(likes) t AS x GROUP BY x WITH ROLLUP ORDER BY g, x'
    expect 0 'x\tg\tn\na\t0\t1\nb\t0\t2\n\\N\t1\t3\n'
    sql 'SELECT dt, max(struct(paid, id)).col2 id FROM orders GROUP BY dt'
    expect 0 'dt\tid\n1\t2\n2\t\\N\n'
    sql "SELECT min_by(paid, dt || id) a, bool_or(id > 1) b, concat(count(*) / 2, trim(LEADING 'x' FROM 'x%')) c FROM orders"
    expect 0 'a\tb\tc\n9.50\ttrue\t2.0%%\n'
}

@test "only the partitions that a query needs are read, also through a join and a shared subquery" {
    printf '\xff\n' >orders/dt=2/broken
    sql "SELECT count(*) n FROM orders a LEFT JOIN orders b ON a.dt = b.dt WHERE a.dt = '\${day}'" -d day=1
    expect 0 'n\n4\n'
    query="WITH d AS (SELECT dt, count(*) n FROM orders GROUP BY dt) SELECT a.n + b.n n FROM d a, d b WHERE a.dt < '2' AND b.dt = '1'"
    sql "$query"
    expect 0 'n\n4\n'
    [[ $(tsv-sql -i tables.sql --explain -e "$query" | grep -c orders/dt=1) == 1 ]]
    sql 'SELECT count(*) FROM orders'
    [[ $status == 1 && $stderr == *'dt=2/broken:1: not UTF-8'* ]]
}

@test "a join holds its smaller side, whichever way it is written" {
    { echo k && seq 5000; } >large
    printf 'k\n7\n' >small
    for from in 'small JOIN large' 'large JOIN small' 'small LEFT JOIN large'; do
        tsv-sql --table small=small --table large=large --explain -e "SELECT count(*) FROM $from USING (k)" >plan
        grep -B 1 join-dim plan | grep -q ' large'
    done
}

@test "the script of --explain gives the same rows, and names and texts stay text in it" {
    printf 'a,b\t$(touch ran)\n1\t`touch ran`\n' >"it's.tsv"
    words=(--table "t=it's.tsv" -e 'SELECT `a,b`, `$(touch ran)` `x=y`, "'\''\n;$(touch ran)" z FROM t JOIN stdin ON `a,b` = k')
    wanted='a,b\tx=y\tz\n1\t`touch ran`\t'\''\\n;$(touch ran)\n'
    given 'k\n1\n' tsv-sql "${words[@]}"
    expect 0 "$wanted"
    echo k | tsv-sql --explain "${words[@]}" >plan
    given 'k\n1\n' bash plan
    expect 0 "$wanted"
    [ ! -e ran ]
}

@test "views and CREATE TABLE AS last for one run, and DROP changes no file" {
    sql 'CREATE VIEW v (n) AS SELECT id FROM users; CREATE TABLE c AS SELECT n * 5 m FROM v; DROP TABLE users; SELECT max(m) m FROM c'
    expect 0 'm\n15\n'
    [ -s users/0 ]
}

@test "lines of JSON, CSV with a header, and a pattern are tables" {
    mkdir j c r
    echo '{"A":{"x":1.5},"b":null}' >j/0
    printf 'id,note\n1,"x, y"\n' >c/0
    printf '7 up\nnothing\n' >r/0
    sql "CREATE TABLE j (a STRUCT<x:DECIMAL(4,2)>, b INT) ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe' LOCATION 'j';
        CREATE TABLE c (id INT, note STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' LOCATION 'c'
            TBLPROPERTIES ('skip.header.line.count' = '1');
        CREATE TABLE r (n INT, way STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
            WITH SERDEPROPERTIES ('input.regex' = '(\\\\d+) (.*)') LOCATION 'r';
        SELECT a.x, b, note, n FROM j, c, r ORDER BY n" --omit-header
    expect 0 '1.50\t\\N\tx, y\t\\N\n1.50\t\\N\tx, y\t7\n'
}

@test "a fault is refused with its line, before any row is written" {
    while IFS='|' read -r statement message; do
        sql $'SELECT 1;\n'"$statement"
        expect 2 '' "-e:2: $message"
    done <<'END'
SELECT nme FROM users|no column nme
SELECT id FROM users, orders|column id is ambiguous
SELECT name FROM users GROUP BY id|name is neither in GROUP BY
SELECT my_udf(id) FROM users|no function my_udf
SELECT '${day}'|${day} has no value
SELECT * FROM nowhere|no table nowhere
SELECT * FROM users NATURAL JOIN orders|NATURAL JOIN is not supported
SELECT TRANSFORM(id) USING 'cat' FROM users|TRANSFORM is not supported
INSERT INTO users SELECT * FROM users|INSERT is not supported
SELECT 1 UNION ALL SELECT 1, 2|expected 1 columns
END
    given 'a\tb\n1\n' tsv-sql -e 'SELECT count(*) FROM stdin'
    [[ $status == 1 && $stderr == *' -:2: has 1 field'* ]]
}

@test "a statement past a limit is refused, and one just within them is answered" {
    { echo SELECT && head -c 4200000 /dev/zero | tr '\0' ' '; } >long
    given '' tsv-sql -f long
    expect 2 '' 'limit of 4 MiB'
    sql "SELECT * FROM $(printf '(SELECT * FROM %.0s' {1..600}) users"
    expect 2 '' 'limit of 1000 levels'
    sql 'CREATE VIEW v AS SELECT * FROM v; SELECT * FROM v'
    expect 2 '' 'limit of 2000'
    chain() { for ((i = 1; i <= $1; i++)); do echo ", t$i AS (SELECT a + 1 a FROM t$((i - 1)) WHERE a > 0)"; done; }
    sql "WITH t0 AS (SELECT 1 a) $(chain 300) SELECT a FROM t300"
    expect 0 'a\n301\n'
}

@test "fields may have long or control delimiters, escapes and other quotes, and JSON keys other names" {
    mkdir long control escaped quoted json
    printf '1::a:b::\\N\n::x\n' >long/a
    printf '2\2a\1b\2c\n' >control/a
    printf '3\1a\\\1b\1c\\\\\n' >escaped/a
    printf '%s\n' "4,'a,''b',c" >quoted/a
    echo '{"Id":5,"a":"no","the key":"yes"}' >json/a
    local columns='(id INT, a STRING, b STRING) ROW FORMAT'
    given '' tsv-sql --omit-header -e "
        CREATE TABLE l $columns SERDE 'MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim' = '::') LOCATION 'long';
        CREATE TABLE c $columns DELIMITED FIELDS TERMINATED BY '\\002' LOCATION 'control';
        CREATE TABLE e $columns DELIMITED ESCAPED BY '\\\\' LOCATION 'escaped';
        CREATE TABLE q $columns SERDE 'OpenCSVSerde' WITH SERDEPROPERTIES ('quoteChar' = \"'\") LOCATION 'quoted';
        CREATE TABLE j $columns SERDE 'JsonSerDe' WITH SERDEPROPERTIES ('mapping.a' = 'the key') LOCATION 'json';
        SELECT * FROM l; SELECT * FROM c; SELECT * FROM e; SELECT * FROM q; SELECT * FROM j"
    expect 0 "1\ta:b\t\\\\N\n\\\\N\tx\t\\\\N\n2\ta\1b\tc\n3\ta\1b\tc\\\\\\\\\n4\ta,'b\tc\n5\tyes\t\\\\N\n"
}

@test "samples, macros, patterns of columns, booleans beside text, and a median over a partition" {
    given '' tsv-sql --omit-header -e "
        CREATE VIEW t AS SELECT * FROM VALUES (1, 'a'), (2, 'a'), (6, 'a'), (5, NULL) AS v(id, shop);
        CREATE TEMPORARY MACRO twice(x INT) x * 2;
        SELECT twice(sum(id)) FROM t TABLESAMPLE (BUCKET 2 OUT OF 4 ON id);
        SELECT count(*) FROM t TABLESAMPLE (3 ROWS) a, t TABLESAMPLE (100 PERCENT) b;
        SELECT \`(shop)?+.+\`, percentile(id, 0.5) OVER (PARTITION BY shop), rank() OVER (ORDER BY id) FROM t ORDER BY id;
        SELECT substring(shop, 1, 1) FROM t WHERE (id = 1) = 'true' AND (id = 1) <> 0 GROUP BY substr(shop, 1, 1);
        SELECT reflect('java.net.URLDecoder', 'decode', '%E8%8C%B6', 'UTF-8')"
    expect 0 '12\n12\n1\t2\t1\n2\t2\t2\n5\t5\t3\n6\t2\t4\na\n茶\n'
}
