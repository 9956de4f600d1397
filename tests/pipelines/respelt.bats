#!/usr/bin/env bats
# Every kind of raw file, saved again as other programs would save it, gives the tables of the clean file.
load ../suite
load ../warehouse

build_all() {
    for subject in dims tour mall web; do
        pipehouse $subject WAREHOUSE="$1" DAY=2018-05-01
    done
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    deliver clean 2018-05-01 1 tour mall web
    mkdir clean/ods/ods_ciss_base_areas
    printf '%s\t%s\t%s\t%s\t\\N\t\\N\t%s\t\\N\t\\N\n' 340000 安徽省 '\N' 安徽 1 340100 合肥市 340000 合肥 2 340104 蜀山区 340100 蜀山 3 \
        >clean/ods/ods_ciss_base_areas/areas
    mkdir -p clean/ods/ods_station/month_id=201805 clean/ods/ods_cell_event/day_id=20180501
    printf '21001\t%s\t117.3245\t31.8207\t%s\n' 1 8340102 20002 8340104 >clean/ods/ods_station/month_id=201805/stations
    printf '%s\t%s\t21001\t%s\n' 13800138000 20180501080500 1 13800138001 20180501090000,20180501130000 20002 \
        >clean/ods/ods_cell_event/day_id=20180501/events
    build_all clean
}

same_as_clean() {
    mkdir w && cp -R "$BATS_FILE_TMPDIR/clean/ods" w
    python3 "$ROOT/tests/respell.py" "$1" "$ROOT/pipelines" w/ods
    build_all w
    diff -r -x ods -x '[._]*' "$BATS_FILE_TMPDIR/clean" w | head -n 20
    ((PIPESTATUS[0] == 0))
}

@test "as Windows saves and joins them" {
    same_as_clean windows
}

@test "as Excel saves them" {
    same_as_clean excel
}

@test "as pandas saves them" {
    same_as_clean pandas
}

@test "as MySQL's client saves them" {
    same_as_clean mysql
}

@test "as Hive's clients save them" {
    same_as_clean hive
}
