#!/usr/bin/env bats
# The warehouse and its exports in Spark SQL and DuckDB, away from UTC and under an awkward path.
load ../suite
load ../warehouse
load spark

PLACE="it's; \$a 100% 仓库"
# Between them these have every type, every kind of partition, and hidden counts.
SAMPLE=dwd_start_log,dwd_order_info,dws_new_mid_day,ads_user_last_pay,ads_city_tourist_d,dim_location_city,ads_web_log,dws_web_log
PACKED=dwd_start_log,dws_new_mid_day,dws_web_log
EXPORTED=dwd_start_log,dwd_order_info

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export TZ=Asia/Shanghai LC_ALL=C.UTF-8
    deliver w 2018-05-01 2 tour mall web dims
    raw ods_start_log/dt=2018-05-01/awkward '{"mid":"mid_id","uid":""}\n{"mid":""}\n{"mid":"\\\\N"}\n{"mid":" "}\n'
    raw ods_start_log/dt=2018-05-01/escapes '{"mid":"a\\tb\\\\t\\\\\\n\\r\\\\","uid":"\\"张 三\\u0001"}\n{"mid":"#\\""}\n'
    raw ods_start_log/dt=2018-05-03/nobody-new '{"mid":""}\n'
    raw ods_web_log/day=2018-05-01/hour=08/awkward '/shop/shop\n/shop/shop\n'
    mv w "$PLACE"
    pipehouse backfill "WAREHOUSE=$PLACE" FROM=2018-05-01 TO=2018-05-02
    pipehouse mall "WAREHOUSE=$PLACE" DAY=2018-05-03 ALLOW_MISSING=1

    pipehouse ddl "WAREHOUSE=$PLACE" TABLE=$SAMPLE >stored.sql
    cp -a "$PLACE" packed
    pipehouse prune WAREHOUSE=packed DAY=2018-05-03 PACK_DAYS=1
    pipehouse ddl WAREHOUSE=packed TABLE=$PACKED DIALECT=spark >packed.sql
    for format in parquet orc hive; do
        settings=("WAREHOUSE=$PLACE" "FORMAT=$format" "OUT=$PLACE/$format")
        exports=("$EXPORTED:0" ads_city_tourist_d:1)
        [ $format != hive ] || exports=(dwd_order_info:0)
        for each in "${exports[@]}"; do
            chosen=("${settings[@]}" "TABLE=${each%:*}" "SUPPRESS=${each#*:}")
            pipehouse export "${chosen[@]}" FROM=2018-05-01 TO=2018-05-01
            pipehouse ddl "${chosen[@]}" DIALECT=spark >>"as_$format.sql"
        done
    done
    pipehouse ddl "WAREHOUSE=$PLACE" >all.ddl
    configure_spark
    python3 "$BATS_TEST_DIRNAME/session.py" "$ROOT/man/pipehouse-hive.7" 3>&-
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
}

# stored TABLE [PARTITION]: its rows, with the partition's keys, sorted.
stored() (
    cd "$PLACE" && tsv-union --omit-header --partitions "${1:0:3}/$1/${2-}" | LC_ALL=C sort
)

# got NAME: likewise, what Spark gave.
got() {
    LC_ALL=C sort "got/$1"
}

@test "Spark SQL, given the DDL, returns the warehouse's rows and comments, and no header" {
    for table in ${SAMPLE//,/ }; do
        [ -s "got/stored.$table" ]
        diff <(stored "$table") <(got "stored.$table")
    done
    grep -Fx $'mid_id\t2018-05-01' got/stored.dws_new_mid_day
    diff <(stored ads_user_last_pay dt=2018-05-03) <(got stored.ads_user_last_pay_latest)
    cmp /dev/null got/stored.dws_new_mid_day_latest
    [ "$(<got/comments)" = $'user_id\tstring\tThe user' ]
}

@test "Spark SQL reads plain and zstd days of one table together" {
    ls packed/dwd/dwd_start_log/{dt=2018-05-01/*.tsv.zst,dt=2018-05-02/*.tsv}
    for table in ${PACKED//,/ }; do
        diff <(stored "$table") <(got "packed.$table")
    done
}

@test "Spark SQL, given an export's DDL, returns the rows, less the small counts" {
    for format in parquet orc; do
        diff <(stored dwd_start_log dt=2018-05-01) <(got "as_$format.dwd_start_log")
        diff <(stored dwd_order_info dt=2018-05-01) <(got "as_$format.dwd_order_info")
        grep -P '\t\\N\ttourist_cnt\t20180501$' "got/as_$format.ads_city_tourist_d"
        run -1 grep -P '\t([1-9]|1[0-5])\t[^\t]*\t20180501$' "got/as_$format.ads_city_tourist_d"
    done
    diff <(stored dwd_order_info dt=2018-05-01) <(got as_hive.dwd_order_info)
}

@test "DuckDB, given the views, returns the rows of every table" {
    pipehouse ddl "WAREHOUSE=$PLACE" DIALECT=duckdb | duckdb -bail views.db
    mkdir duck
    mapfile -t tables < <(basename -a "$PLACE"/{ads,dim,dw?}/*)
    for table in "${tables[@]}" ads_user_last_pay_latest dws_new_mid_day_latest; do
        echo "COPY (SELECT COLUMNS(*)::TEXT FROM $table) TO 'duck/$table' (FORMAT json);"
    done | duckdb -bail views.db
    for table in "${tables[@]}"; do
        diff <(stored "$table") <(jsonflat --omit-header "duck/$table" | LC_ALL=C sort)
    done
    diff <(stored ads_user_last_pay dt=2018-05-03) <(jsonflat --omit-header duck/ads_user_last_pay_latest | LC_ALL=C sort)
    cmp /dev/null duck/dws_new_mid_day_latest
}

@test "tabs, backslashes, Chinese text, NULL and local times come out of files that Spark wrote" {
    for format in parquet orc; do
        given '' tsv-union "written/$format"
        wall='\t2018-05-03 08:05:00\n' none='\t\\N\t\\N'
        expect 0 "text\tid\tpaid\tat\tday\twall\na\\\\tb\\\\\\\\t\\\\n张三\t117210031795040\t9.90\t2018-05-03 08:05:00\t2018-05-03$wall\
\\\\\\\\N$none$none$wall\t0\t0.00$none$wall\\\\N$none$none$wall"
    done
}

# transformed COMMAND FORMAT
transformed() {
    given '' got "transform.$1"
    expect 0 "$2"
}

@test "the TRANSFORM examples give the right rows" {
    transformed tsv-union '1\t9.90\n2\t20.00\n3\t\\N\n'
    transformed tsv-where '2\t20\n'
    transformed tsv-map '8340104\t83401\n8340104\t83401\n'
    transformed join-dim '1\t茶\t李\n2\t茶\t李\n3\tsilk\t\\N\n'
    transformed jsonflat 'ad\nerror\n'
    transformed logflat '/shop/7\t200\n'
    transformed groupcount 'silk\t\\N\n茶\t29.9\n'
    transformed staypoint 'A\t117.2125\t31.7975\t117210031795040\t8340104\t35\t20180503100000\t20180503103500\n'
    transformed tourist-filter 'A\t8340104\t83101\t4.00\t407417\n'
    transformed homefind 'A\t117210031795040\t340104\tprofile\t0\t\\N\t\\N\t\\N\t\\N\n'
    transformed tripfind 'A\t20180504220000\t20180505060000\t8.00\t50094\t1\t0\t340104\t340121\t1\n'
    transformed tsv-suppress '83101\ttotal\tall\t90\t\\N\n83401\ttotal\tall\t\\N\tn\n'
    transformed dimgen '3401\t34\t安徽省\t安徽\t3401\t合肥市\t合肥\n'
}
