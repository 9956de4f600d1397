#!/usr/bin/env bats
# Every kind of raw file, saved again as other programs would save it, gives the tables of the clean file.
load suite
load warehouse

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
