#!/usr/bin/env bats
# What export and ddl do without pyarrow or an engine. tests/hive has the rest.
load ../suite
load ../warehouse

# orders DAY FORMAT: builds that day's mall from these orders.
orders() {
    raw "ods_order_info/dt=$1/part" "$2"
    echo 'SUPPRESS = 0' >w/pipehouse.conf # they are rows of people
    pipehouse mall WAREHOUSE=w "DAY=$1" >/dev/null
}

ORDER='\t9.5\t1\t007\t=cmd()\t123456789012345678\t2018-05-01 08:00:00\tnull\n'

@test "export writes the days asked for as Hive text, in partition folders" {
    for day in 1 2 3; do orders "2018-05-0$day" "$day$ORDER"; done
    build export FORMAT=hive TABLE=dwd_order_info FROM=2018-05-02 TO=2018-05-09 "OUT=it's \$a 仓库"
    out="$PWD/it's \$a 仓库/dwd_order_info"
    expect 0 "$out/dt=2018-05-02/part-00000.txt\n$out/dt=2018-05-03/part-00000.txt\n" 'not built, and were not exported: 2018-05-04..2018-05-09'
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

@test "several days are one CSV file, with the partition's column first" {
    for day in 1 2 3; do orders "2018-05-0$day" "$day$ORDER"; done
    build export TABLE=dwd_order_info FROM=2018-05-02 TO=2018-05-03 OUT=may.csv
    expect 0 "$PWD/may.csv\n"
    given '' tsv-map --keep dt,id,total_amount,user_id may.csv
    expect 0 'dt\tid\ttotal_amount\tuser_id\n2018-05-02\t="2"\t9.50\t="007"\n2018-05-03\t="3"\t9.50\t="007"\n'
    build export TABLE=dwd_order_info,ads_pay_user_count OUT=may.csv
    expect 2 '' 'a CSV file holds one table'
}

@test "a workbook has a sheet for each table, with numbers as numbers and ids as text" {
    orders 2018-05-01 "1$ORDER"
    orders 2018-05-02 "2$ORDER"
    build export TABLE=dwd_order_info,ads_pay_user_count OUT=may.xlsx
    expect 0 "$PWD/may.xlsx\n"
    given '' python3 "$ROOT/tests/read_workbook.py" may.xlsx
    [ "$(grep '^\[' <<<"$output" | paste -s)" = $'[dwd_order_info]\t[ads_pay_user_count]' ]
    [ "$(sed -n 4p <<<"$output")" = '43222|"2"|9.5|"1"|"007"|"=cmd()"|"123456789012345678"|43221.33333333333' ]
    build export TABLE=dwd_order_info FORMAT=xlsx OUT=o
    expect 0 "$PWD/o/dwd_order_info.xlsx\n"
}

@test "days that together have more rows than a sheet holds are refused" {
    mkdir -p p/long
    printf '%s\n' '@partition dt' n | tee p/long/ods_long.schema >p/long/ads_long.schema
    # shellcheck disable=SC2016
    printf '%s\n' '#!/usr/bin/env bash' '# rows: checked' 'echo n && cat "$1"/*' >p/long/ads_long.sh
    printf '%s\n' 'ads_long/%: ods/ods_long/%' $'\t$(call build,long/ads_long.sh)' >p/long/rules.mk
    for day in 2018-05-01 2018-05-02; do
        mkdir -p "w/ods/ods_long/dt=$day" && seq 524288 >"w/ods/ods_long/dt=$day/part"
        pipehouse long WAREHOUSE=w PIPELINES=p "DAY=$day"
    done
    build export PIPELINES=p TABLE=ads_long OUT=o/long.xlsx
    expect 1 '' 'ads_long has more than the 1048575 rows that a sheet holds'
    [ -z "$(ls -A o)" ]
}

@test "an SQL script is printed only if every table can be exported" {
    orders 2018-05-01 "1$ORDER"
    build export FORMAT=mysql TABLE=dwd_order_info,ads_web_log
    expect 1 '' 'ads_web_log is not built'
    build export FORMAT=postgres TABLE=dwd_order_info OUT=w
    expect 2 '' 'give a file for the script'
}

@test "small counts of tourists leave the warehouse only with SUPPRESS=0" {
    raw ods_oidd/day_id=20180501/part 'A\t20180501080000,20180501180000\t8310106\t\t\t\t121455031245040\t\t\t\n'
    raw ods_usertag/month_id=201805/part 'A\tn\t1\t30\t1\t1\tb\t1\t1\t1\t117210031795040\t8340104\n'
    pipehouse tour WAREHOUSE=w DAY=2018-05-01
    pipehouse export WAREHOUSE=w FORMAT=hive TABLE=ads_city_tourist_d OUT=hidden
    pipehouse export WAREHOUSE=w FORMAT=hive TABLE=ads_city_tourist_d OUT=open SUPPRESS=0
    given '' grep -rh total hidden open
    expect 0 '83101\001total\001all\001\\N\001tourist_cnt\n83101\001total\001all\0011\n'
    for file in days.csv days.xlsx; do pipehouse export WAREHOUSE=w TABLE=ads_city_tourist_d "OUT=$file"; done
    grep -F ,total,all,,tourist_cnt days.csv
    python3 "$ROOT/tests/read_workbook.py" days.xlsx | grep -Fx '"20180501"|"83101"|"total"|"all"||"tourist_cnt"'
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

# A python3 without pyarrow, and a micromamba whose Python only says how it was called.
lack_pyarrow() {
    mkdir lacking && echo 'raise ImportError("no module named pyarrow")' >lacking/pyarrow.py
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' 'mkdir -p "$5/bin" && ln -s /bin/echo "$5/bin/python3"' >lacking/micromamba
    chmod +x lacking/micromamba
    export PYTHONPATH=$PWD/lacking PYTHONDONTWRITEBYTECODE=1 XDG_CACHE_HOME=$PWD/cache PATH=$PWD/lacking:$PATH
}

@test "a checkout installs pyarrow once, and runs with it" {
    lack_pyarrow
    given '' tsv-arrow t.parquet
    expect 0 "$(realpath "$BUILD/bin/tsv-arrow") t.parquet\n" "Installing from conda-forge into $PWD/cache/pipehouse/arrow: pyarrow"
    given '' tsv-arrow t.parquet
    expect 0 "$(realpath "$BUILD/bin/tsv-arrow") t.parquet\n"
}

@test "where pyarrow cannot be installed, reading and exporting Parquet name the command that mends it" {
    lack_pyarrow
    mkdir -p installed/bin && cp "$BUILD"/bin/{tsv-arrow,groupcount} installed/bin
    printf 'PAR1 and so on PAR1' >t.parquet
    given '' installed/bin/groupcount t.parquet
    expect 1 '' "-m pip install pyarrow --target $PWD/cache/pipehouse/python"
    [ ! -e cache ]
    echo 'exit 1' >lacking/micromamba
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
    grep -Fx "FROM (FROM read_csv('$PWD/it''s;\${x}[[]1]/ads/ads_user_last_pay/dt=*/part*.[tz]s[vt]'," duckdb.sql
}

@test "ddl names hadoop-lzo for packed tables, and refuses them for DuckDB" {
    pipehouse dims WAREHOUSE=w DAY=2018-05-01 COMPRESS=lzo
    pipehouse ddl WAREHOUSE=w TABLE=dim_date | grep -F DeprecatedLzoTextInputFormat
    build ddl TABLE=dim_date DIALECT=duckdb
    expect 1 '' 'DuckDB cannot read dim_date'
}

@test "ddl gives each partition its format where only some are packed" {
    raw ods_web_log/day=2021-06-01/hour=09/a '/shop/tea\n'
    raw ods_web_log/day=2021-06-02/hour=09/a '/shop/tea\n'
    build web DAY=2021-06-01
    build web DAY=2021-06-02 COMPRESS=lzo
    pipehouse ddl WAREHOUSE=w TABLE=ads_web_log >hive.sql
    grep -Fx "ALTER TABLE ads_web_log_text PARTITION (\`day\`='2021-06-01', \`hour\`='09') SET FILEFORMAT TEXTFILE;" hive.sql
    grep -F "(\`day\`='2021-06-02', \`hour\`='09') SET FILEFORMAT INPUTFORMAT 'com.hadoop.mapred.DeprecatedLzo" hive.sql
    run -1 pipehouse ddl WAREHOUSE=w TABLE=ads_web_log DIALECT=spark
    [[ $output == *'only some days of ads_web_log are packed with lzo'* ]]
}

@test "ddl gives a view of the last day to ADS tables, and to those whose schemas ask for one" {
    orders 2018-05-01 "1$ORDER"
    given '' bash -c 'pipehouse ddl WAREHOUSE=w TABLE=dws_user_action,dws_pay_user_detail,ads_pay_user_count | grep -o "\w*_latest"'
    expect 0 'dws_pay_user_detail_latest\nads_pay_user_count_latest\n'
}
