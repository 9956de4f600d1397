#!/usr/bin/env bats
# What export and ddl do without pyarrow or an engine. tests/hive has the rest.
load suite
load warehouse

# orders DAY FORMAT: builds that day's mall from these orders.
orders() {
    raw "ods_order_info/dt=$1/part" "$2"
    pipehouse mall WAREHOUSE=w "DAY=$1" >/dev/null
}

ORDER='\t9.5\t1\t007\t=cmd()\t123456789012345678\t2018-05-01 08:00:00\tnull\n'

@test "export writes the days asked for as Hive text, in partition folders" {
    for day in 1 2 3; do orders "2018-05-0$day" "$day$ORDER"; done
    build export FORMAT=hive TABLE=dwd_order_info FROM=2018-05-02 TO=2018-05-09 "OUT=it's \$a 仓库"
    out="$PWD/it's \$a 仓库/dwd_order_info"
    expect 0 "$out/dt=2018-05-02/part-00000.txt\n$out/dt=2018-05-03/part-00000.txt\n"
    given '' cat "$out/dt=2018-05-02/part-00000.txt"
    expect 0 '2\0019.50\0011\001007\001=cmd()\001123456789012345678\0012018-05-01 08:00:00\001\\N\n'
    [ "$(ls -A "${out%/*}")" = dwd_order_info ]
}

@test "a csv export keeps ids and formulas as text, and amounts as numbers" {
    orders 2018-05-01 "1$ORDER"
    build export FORMAT=csv TABLE=dwd_order_info OUT=o
    expect 0 "$PWD/o/dwd_order_info/dt=2018-05-01/part-00000.csv\n"
    given '' tsv-union --omit-header o
    expect 0 '="1"\t9.50\t="1"\t="007"\t'\''=cmd()\t="123456789012345678"\t2018-05-01 08:00:00\t\n'
}

@test "small counts of tourists leave the warehouse only with SUPPRESS=0" {
    raw ods_oidd/day_id=20180501/part 'A\t20180501080000,20180501180000\t8310106\t\t\t\t121455031245040\t\t\t\n'
    raw ods_usertag/month_id=201805/part 'A\tn\t1\t30\t1\t1\tb\t1\t1\t1\t117210031795040\t8340104\n'
    pipehouse tour WAREHOUSE=w DAY=2018-05-01
    pipehouse export WAREHOUSE=w FORMAT=hive TABLE=ads_city_tourist_d OUT=hidden
    pipehouse export WAREHOUSE=w FORMAT=hive TABLE=ads_city_tourist_d OUT=open SUPPRESS=0
    given '' grep -rh total hidden open
    expect 0 '83101\001total\001all\001\\N\001tourist_cnt\n83101\001total\001all\0011\n'
    pipehouse ddl WAREHOUSE=w FORMAT=hive OUT=hidden | grep '^    .hidden. STRING'
}

@test "an export that fails on its second day leaves the earlier export as it was" {
    orders 2018-05-01 "1$ORDER"
    pipehouse export WAREHOUSE=w FORMAT=hive TABLE=dwd_order_info OUT=o
    before=$(snapshot o)
    orders 2018-05-02 "a\001b$ORDER"
    build export FORMAT=hive TABLE=dwd_order_info OUT=o
    expect 1 '' 'nothing was exported, since dwd_order_info/dt=2018-05-02 could not be'
    [ "$(snapshot o)" = "$before" ]
}

@test "export refuses other data in its way, and tables that it cannot give" {
    orders 2018-05-01 "1$ORDER"
    build export FORMAT=csv TABLE=dwd_order_info OUT=w/dwd
    expect 1 '' 'part-00000.tsv would be read along with it'
    build export FORMAT=csv TABLE=dwd_order_info DAY=2018-06-01 OUT=o
    expect 1 '' 'dwd_order_info is not built for 2018-06-01 to 2018-06-01'
    build export TABLE=ods_order_info OUT=o
    expect 2 '' 'ods_order_info is raw data'
    build export 'TABLE=dwd_*' OUT=o
    expect 2 '' 'there is no table dwd_*'
    build export TABLE=dwd_order_info
    expect 2 '' 'export needs TABLE, and a folder as OUT'
}

@test "without pyarrow, reading and exporting Parquet say what to install" {
    mkdir lacking && echo 'raise ImportError("no module named pyarrow")' >lacking/pyarrow.py
    export PYTHONPATH=$PWD/lacking PYTHONDONTWRITEBYTECODE=1
    printf 'PAR1 and so on PAR1' >t.parquet
    given '' groupcount t.parquet
    expect 1 '' 'pip install pyarrow'
    orders 2018-05-01 "1$ORDER"
    build export TABLE=dwd_order_info OUT=o
    expect 1 '' 'pip install pyarrow'
    [ -z "$(ls -A o)" ]
}

@test "ddl quotes a path for each dialect, and lists the partitions that are built" {
    orders 2018-05-01 "1$ORDER"
    mv w "it's;\${x}[1]"
    pipehouse ddl "WAREHOUSE=it's;\${x}[1]" TABLE=ads_user_last_pay >hive.sql
    grep -Fx "LOCATION 'file:$PWD/it\\'s\\073\\044{x}[1]/ads/ads_user_last_pay';" hive.sql
    grep -Fx "    PARTITION (\`dt\`='2018-05-01');" hive.sql
    pipehouse ddl "WAREHOUSE=it's;\${x}[1]" TABLE=ads_user_last_pay DIALECT=duckdb >duckdb.sql
    grep -Fx "FROM read_csv('$PWD/it''s;\${x}[[]1]/ads/ads_user_last_pay/dt=*/part*.tsv'," duckdb.sql
}

@test "ddl names hadoop-lzo for packed tables, and refuses them for DuckDB" {
    pipehouse dims WAREHOUSE=w DAY=2018-05-01 COMPRESS=lzo
    pipehouse ddl WAREHOUSE=w TABLE=dim_date | grep -F DeprecatedLzoTextInputFormat
    build ddl TABLE=dim_date DIALECT=duckdb
    expect 1 '' 'DuckDB cannot read dim_date'
}
