#!/usr/bin/env bats
load ../suite
load ../warehouse

# pyarrow loads pandas if it can, which doubles the time of each start. sql.bats runs with it.
setup_file() {
    echo 'raise ImportError' >"$BATS_FILE_TMPDIR/pandas.py"
    export PYTHONPATH=$BATS_FILE_TMPDIR
}

# arrow CODE: runs Python with pyarrow at hand.
arrow() {
    python3 -c "from datetime import *; from decimal import Decimal; import pyarrow as pa; from pyarrow import orc, parquet
$1"
}

TYPED='t\tn\tm\td\tat\n\xef\xbb\xbfa\\tb\\\\t\\r\\n\\\\N\t-9223372036854775808\t-0.01\t0001-01-01\t1900-01-01 08:05:00\n'
TYPED+='\t\\N\t\\N\t\\N\t\\N\n\\N\t0\t123456789012345678901234567890.00\t9999-12-31\t2018-05-03 00:00:10\n"张 三"\t7\t0.00\t2018-05-03\t\\N\n'

@test "escapes, Chinese text, NULL and each type survive both formats, and pyarrow sees the values" {
    printf 'n integer\nm decimal(2)\nd date\nat time\n' >t.schema
    for format in parquet orc; do
        # shellcheck disable=SC2059
        printf "$TYPED" | tsv-arrow --to $format --schema t.schema | cat >t.$format
        given '' env TZ=Asia/Shanghai tsv-arrow t.$format
        expect 0 "$TYPED"
        arrow "rows = $format.read_table('t.$format').to_pylist()
assert list(rows[0].values()) == ['\ufeffa\tb\\\\t\r\n\\\\N', -2**63, Decimal('-0.01'), date.min, datetime(1900, 1, 1, 8, 5)], rows
assert [row['t'] for row in rows[1:]] == ['', None, '\"张 三\"'], rows"
    done
    arrow "assert parquet.read_metadata('t.parquet').row_group(0).column(0).compression == 'SNAPPY'
assert orc.ORCFile('t.orc').compression == 'SNAPPY'"
}

@test "a table without rows, and one of a single column with an empty value, come back" {
    for format in parquet orc; do
        for table in 'a\tb\n' 'a\n\n\\N\nx\n'; do
            printf %b "$table" | tsv-arrow --to $format --compression zstd >t
            given '' tsv-arrow t
            expect 0 "$table"
        done
    done
}

@test "a table of several batches comes back, and a closed pipe is no error" {
    { echo n && seq -f '%0200.0f' 200000; } >t.tsv
    for format in parquet orc; do
        tsv-arrow --to $format t.tsv >t
        tsv-arrow t | cmp - t.tsv
    done
    given '' bash -c 'tsv-arrow t | head -n 1'
    expect 0 'n\n'
}

@test "other programs' types are spelt so that commands can use them" {
    arrow "parquet.write_table(pa.table({
    'float': [117210031795040.0, 1e-7], 'decimal': pa.array([Decimal(0), None], pa.decimal128(10, 8)), 'flag': [True, False],
    'category': pa.array(['x', None]).dictionary_encode(), 'bytes': ['好'.encode(), None], 'null': [None, None],
    'nested': [{'a': ['好\t']}, None], 'instant': [datetime(2018, 5, 3, 0, 5, 0, 250000, timezone.utc), None]}), 't')"
    given '' env TZ=Asia/Shanghai tsv-union --omit-header t
    expect 0 '117210031795040\t0.00000000\ttrue\tx\t好\t\\N\t{"a":["好\\\\t"]}\t2018-05-03 08:05:00.25\n0.0000001\t\\N\tfalse\t\\N\t\\N\t\\N\t\\N\t\\N\n'
}

@test "the year 9999, which databases use for no end, is read from Parquet and refused from ORC" {
    echo 'at time' >t.schema
    for format in parquet orc; do
        printf 'at\n9999-12-31 23:59:59\n' | tsv-arrow --to $format --schema t.schema >t.$format
    done
    given '' tsv-arrow t.parquet
    expect 0 'at\n9999-12-31 23:59:59\n'
    given '' tsv-arrow t.orc
    expect 1 'at\n' nanosecond # pyarrow 25 notices it too, in its own words
}

@test "doubles and booleans are written as such" {
    printf '%s\n' 'x double' 'ok boolean' >t.schema
    printf 'x\tok\n0.125\tfalse\n\\N\ttrue\n' | tsv-arrow --to parquet --schema t.schema >t
    arrow "assert parquet.read_table('t').to_pydict() == {'x': [0.125, None], 'ok': [False, True]}"
}

@test "TIME_ZONE, not the machine's zone, gives an instant its local time" {
    arrow "table = pa.table({'at': pa.array([1622574000], pa.timestamp('s', 'UTC')), 'wall': [datetime(2021, 6, 1)]})
parquet.write_table(table, 't.parquet'); orc.write_table(table, 't.orc')"
    for file in t.parquet t.orc; do
        given '' env TZ=America/New_York TIME_ZONE=Asia/Shanghai tsv-union --omit-header "$file"
        expect 0 '2021-06-02 03:00:00\t2021-06-01 00:00:00\n'
    done
    given '' env TIME_ZONE=-03:30 tsv-arrow t.orc
    expect 0 'at\twall\n2021-06-01 15:30:00\t2021-06-01 00:00:00\n'
    given '' env TIME_ZONE=Asia/Beijing tsv-arrow t.orc
    expect 1 '' 'no time zone "Asia/Beijing"'
}

@test "a time beyond any calendar is infinity, in every unit" {
    arrow "ends = [2**63 - 1, -2**63 + 1]
parquet.write_table(pa.table({unit + str(tz): pa.array(ends, pa.timestamp(unit, tz)) for unit in ('ms', 'us') for tz in (None, 'UTC')}), 't')"
    given '' env TZ=Asia/Shanghai tsv-union --omit-header t
    expect 0 'infinity\tinfinity\tinfinity\tinfinity\n-infinity\t-infinity\t-infinity\t-infinity\n'
}

@test "a long id that has become a float is rejected, as in CSV" {
    arrow "parquet.write_table(pa.table({'id': [13800138000.0, float(123456789012345678)]}), 't')"
    echo 'id id' >t.schema
    given '' tsv-union --schema t.schema t
    expect 1 'id\n13800138000\n' 'too long to have come through a float'
}

@test "values inside lists, maps and structs are spelt as columns are" {
    arrow "at, never = datetime(2018, 5, 3, 0, 5), datetime(9999, 12, 31, 23, 59, 59)
parquet.write_table(pa.table({
    'map': pa.array([[(date(2018, 5, 3), [at, None])], None], pa.map_(pa.date32(), pa.list_(pa.timestamp('us')))),
    'struct': [{'n': [float('nan'), 1e-7], 'b': b'tea', 'd': Decimal('1.50'), 'ok': True}, {'n': []}],
    'uuid': pa.array([bytes(range(16)), None], pa.uuid()),
    'at': [at, never]}), 't', use_deprecated_int96_timestamps=True, store_schema=False)"
    given '' env TZ=Asia/Shanghai tsv-arrow t
    expect 0 'map\tstruct\tuuid\tat
{"2018-05-03":["2018-05-03 08:05:00",null]}\t{"n":["nan",0.0000001],"b":"tea","d":1.50,"ok":true}\t00010203-0405-0607-0809-0a0b0c0d0e0f\t2018-05-03 08:05:00
\\N\t{"n":[],"b":null,"d":null,"ok":null}\t\\N\t9999-12-31 23:59:59\n'
    arrow "orc.write_table(pa.table({'ends': [[datetime(9999, 12, 31)]]}), 't')"
    given '' tsv-arrow t
    expect 1 'ends\n' nanosecond
}

@test "nested values keep their rows across batches" {
    arrow "n = range(20000)
table = pa.table({'s': [{'l': [i] * (i % 3)} for i in n], 'm': pa.array([[(i, i)] for i in n], pa.map_(pa.int32(), pa.int32()))})
orc.write_table(table, 't.orc'), parquet.write_table(table, 't.parquet')"
    for format in orc parquet; do
        given '' bash -c "tsv-arrow t.$format | tail -n 2"
        expect 0 '{"l":[]}\t{"19998":19998}\n{"l":[19999]}\t{"19999":19999}\n'
    done
}

@test "Hive's empty ORC file, which has no columns, has no rows" {
    mkdir t && printf 'a\n1\n' >t/000001_0
    arrow "orc.write_table(pa.table({}), 't/000000_0')"
    given '' groupcount --by a t
    expect 0 'a\tcount\n1\t1\n'
}

@test "bad input and failed writes are named, and leave no file that can be read" {
    echo 'n integer' >t.schema
    given 'n\n1\nten\n' bash -c 'tsv-arrow --to parquet --schema t.schema >t'
    expect 1 '' 'tsv-arrow: row 2: column n: is no int64: "ten"'
    given 'n\n1\n2\t3\n' bash -c 'tsv-arrow --to parquet >t'
    expect 1 '' '-:3:'
    run -1 tsv-arrow t
    given 'n\n1\n' bash -c 'tsv-arrow --to orc >/dev/full'
    expect 1 '' 'No space left on device'
    printf 'PAR1 is damaged PAR1' >t.parquet
    given '' tsv-union t.parquet
    expect 1 '' 'tsv-arrow: t.parquet: '
    given '' tsv-arrow t.schema
    expect 1 '' 'neither Parquet nor ORC'
    given '' tsv-arrow --t orc
    expect 2 '' 'unrecognized arguments'
}

@test "Parquet and ORC files in ODS give the tables that text gives" {
    deliver text 2018-05-01 1 tour
    pipehouse tour WAREHOUSE=text DAY=2018-05-01
    mkdir -p w/ods/{ods_usertag/month_id=201805,ods_oidd/day_id=20180501}
    tsv-arrow --to parquet --schema "$ROOT/pipelines/tour/ods_usertag.schema" text/dim/* >w/ods/ods_usertag/month_id=201805/000000_0
    tsv-arrow --to orc text/dwd/* >w/ods/ods_oidd/day_id=20180501/part.snappy.orc
    pipehouse tour WAREHOUSE=w DAY=2018-05-01
    diff -r -x ods -x '[._]*' text w
}

@test "erase names a Parquet file that has the person, and builds leave the person out of it" {
    mkdir -p w/ods/ods_user_info/dt=2018-05-01
    printf '%s\t\t\t\t\t\t2018-01-01 00:00:00\n' 7 8 | tsv-union --schema "$ROOT/pipelines/mall/ods_user_info.schema" |
        tsv-arrow --to parquet >w/ods/ods_user_info/dt=2018-05-01/users
    echo 7 >ids
    build erase PEOPLE=ids
    expect 1 '0 rows removed\n' 'users: it has these people, and cannot be rewritten: it is Parquet or ORC'
    build mall DAY=2018-05-01 TABLE=dwd_user_info
    [ "$(tsv-map --keep id --omit-header w/dwd/dwd_user_info)" = 8 ]
}

@test "the example of tsv-arrow(1) gives the output that it shows" {
    python3 "$ROOT/tests/examples.py" "$ROOT/man/tsv-arrow.1"
}

@test "pipehouse hive writes a directory of Parquet, and loads it into a table" {
    given '' pipehouse hive -e "INSERT OVERWRITE DIRECTORY '/out' STORED AS PARQUET SELECT 7 AS id, 1.50 AS paid;
        CREATE TABLE t (paid DECIMAL(4, 2), id INT) STORED AS PARQUET; LOAD DATA INPATH '/out' INTO TABLE t;
        INSERT INTO t VALUES (2, 8); SELECT * FROM t ORDER BY id"
    expect 0 '1.50\t7\n2.00\t8\n'
}
