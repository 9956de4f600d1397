#!/usr/bin/env bats
# Each way out of the warehouse, against the exact counts and a reader who solves for them.
load ../suite

# The secret is fixed, so that the rounding is the same in every run.
setup_file() {
    export WAREHOUSE=$BATS_FILE_TMPDIR/w
    "$BUILD/libexec/generate" "$WAREHOUSE/ods" tour "${SEED:-3}" 120000 2018-04-28 4
    pipehouse backfill WAREHOUSE="$WAREHOUSE" FROM=2018-04-28 TO=2018-05-01 \
        TABLE=ads_visitor_d,ads_visitor_profile_d,ads_flow_d,ads_origin_d
    echo "secret ${SEED:-3}" >"$WAREHOUSE/.state/secret"
}

# bats test_tags=slow
@test "many overlapping bulletins, reports and exports tell no more than the rounded days" {
    python3 "$ROOT/tests/property/disclosure.py" attack 2018-04-29 2018-05-01
}

@test "large figures are shown, near the truth and in their order" {
    python3 "$ROOT/tests/property/disclosure.py" use 2018-04-29 2018-05-01
}

@test "rows of people leave only with SUPPRESS=0" {
    given '' pipehouse export WAREHOUSE="$WAREHOUSE" TABLE=dws_visitor_d OUT=people.csv
    expect 1 '' 'dws_visitor_d has rows of single people, so it leaves the warehouse only with SUPPRESS=0'
    [ ! -e people.csv ]
    pipehouse export WAREHOUSE="$WAREHOUSE" TABLE=dws_visitor_d OUT=people.csv SUPPRESS=0
    grep -q mdn people.csv
}
