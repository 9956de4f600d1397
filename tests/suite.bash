# Loaded by every suite: puts the commands on PATH and starts each test in an empty folder.
bats_require_minimum_version 1.5.0

ROOT=${BATS_TEST_FILENAME%/tests/*}
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD/bin:$PATH

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# given FORMAT COMMAND...: runs the command on what printf makes of FORMAT, and sets status, output
# and stderr. The `run` of bats would take longer than most commands do.
given() {
    local given=$BATS_TEST_TMPDIR/.given
    # shellcheck disable=SC2059
    printf -- "$1" >"$given" 2>"$given.errors"
    output=$(trap - DEBUG; "${@:2}" <"$given" 2>>"$given.errors"; echo ".$?") || return
    status=${output##*.} output=${output%.*}
    read -rd '' stderr <"$given.errors" || true
}

# expect STATUS FORMAT [MESSAGE]: holds the last `given` against an exit status, the exact output
# as printf makes it of FORMAT, and text that standard error must contain; without it, be empty.
# shellcheck disable=SC2059
expect() {
    local wanted
    printf -v wanted -- "$2"
    printf 'status %s, wanted %s\n--- output\n%s--- wanted\n%s--- errors\n%s\n' \
        "$status" "$1" "$output" "$wanted" "$stderr"
    [[ $status == "$1" && $output == "$wanted" ]] || return
    if [ $# -gt 2 ]; then [[ $stderr == *"$3"* ]]; else [ -z "$stderr" ]; fi
}

# workbook_holds FILE LINE...: the lines are those of read_workbook.py.
workbook_holds() {
    python3 "$ROOT/tests/read_workbook.py" "$1" | diff - <(printf '%s\n' "${@:2}")
}

# Public test data is not part of the project. PIPEHOUSE_TEST_DATA says where it is.
needs_test_data() {
    DATA=${PIPEHOUSE_TEST_DATA:-$ROOT/../shared/data}
    [ -e "$DATA/$1" ] || skip "the public test data $1 is not at hand"
}

# within_memory MIB FILE: holds what `time -f %M` wrote against a limit. A sanitizer's own memory
# would be counted too, so there the figure only has to exist.
within_memory() {
    echo "peak: $(<"$2") KiB"
    if grep -qa '__[at]san_init' "$BUILD/bin/tsv-union"; then [ -s "$2" ]; else (($(<"$2") <= $1 * 1024)); fi
}
