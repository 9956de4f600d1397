#!/usr/bin/env bats
# Each way out of the warehouse, against a reader with a linear solver.
# bats file_tags=documents
load suite

setup_file() {
    export WAREHOUSE=$BATS_FILE_TMPDIR/w
    "$BUILD/libexec/generate" "$WAREHOUSE/ods" tour "${SEED:-3}" 120000 2018-04-28 4
    pipehouse backfill WAREHOUSE="$WAREHOUSE" FROM=2018-04-28 TO=2018-05-01
}

# attack KIND SUFFIX TARGET SETTING...: of what the target writes to OUT.
attack() {
    pipehouse "${@:3}" WAREHOUSE="$WAREHOUSE" SUPPRESS=0 OUT="exact$2"
    pipehouse "${@:3}" WAREHOUSE="$WAREHOUSE" OUT="shown$2"
    python3 "$ROOT/tests/property/solver.py" "$1" "exact$2" "shown$2"
}

@test "no hidden count follows from an export of the tables of trips and tour" {
    attack export '' export FORMAT=csv FROM=2018-04-30 TO=2018-05-01 \
        TABLE=ads_visitor_d,ads_visitor_profile_d,ads_flow_d,ads_county_tourist_d,ads_city_tourist_d,ads_province_tourist_d
}

# bats test_tags=repetitive
@test "no hidden count follows from a report's days, periods and headlines" {
    attack report .html report FROM=2018-04-30 TO=2018-05-01
}

@test "no hidden count follows from a bulletin's sheets" {
    attack bulletin .xlsx bulletin FROM=2018-04-29 TO=2018-05-01 AGAINST=2018-04-28 BULLETIN_LANGUAGE=en
}

@test "no hidden count follows from trip-summary" {
    pipehouse trip-summary WAREHOUSE="$WAREHOUSE" FROM=2018-04-29 TO=2018-05-01 SUPPRESS=0 >exact
    pipehouse trip-summary WAREHOUSE="$WAREHOUSE" FROM=2018-04-29 TO=2018-05-01 >shown
    python3 "$ROOT/tests/property/solver.py" summary exact shown
}
