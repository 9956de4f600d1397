#!/usr/bin/env bash
# Make up a week of raw data in a new WAREHOUSE, build it, and show the results.
# A subject takes part with up to three scripts:
#   demo-data.sh ODS   writes raw tables there; it may also write WAREHOUSE/demo-* and add to pipehouse.conf
#   demo-results.sh    prints a few figures
#   demo-files.sh      writes a file for the user to open, and says where, after the report
set -euo pipefail
shopt -s nullglob
source engine/messages.sh

[ -z "$DAYS_GIVEN" ] || misuse 'the demo has its own days: give no DAY, FROM or TO'
[ "$ODS" = "$WAREHOUSE/ods" ] || misuse "the demo keeps its raw data in WAREHOUSE, not in $ODS: give no ODS"
export FROM=2018-04-27 TO=2018-05-03 DAY=2018-05-03 DAYS_GIVEN=1 RANGE_GIVEN=1
receipt=$WAREHOUSE/.state/demo

# run_each PART [ARGUMENT...]
run_each() {
    local script
    for script in */demo-"$1".sh; do
        bash "$script" "${@:2}"
    done
}

raw_files() {
    find "$1/" -type f -printf '%P\t%s\n' | sort
}

is_empty() {
    local not_data=(! -name '.*' ! -name pipehouse.conf ! -name pipelines ! -name 'demo-*')
    [[ ! -e $WAREHOUSE || -z $(find "$WAREHOUSE/" -mindepth 1 -maxdepth 1 "${not_data[@]}") ]]
}

make_up_raw_data() {
    local staged=$WAREHOUSE/.demo
    rm -rf -- "$staged"
    mkdir -p -- "$staged" "${receipt%/*}"
    run_each data "$staged"
    raw_files "$staged" >"$receipt"
    mv -T -- "$staged" "$ODS"
}

# run TARGET [SETTING=VALUE...]: with the user's settings, and those that were added to pipehouse.conf.
run() {
    env -C "$CALLED_FROM" pipehouse "$1" "${settings[@]}" "${@:2}"
}

settings=("$@")
if is_empty; then
    make_up_raw_data
    run demo
    exit
fi
[[ -f $receipt && -d $ODS && $(raw_files "$ODS") == "$(<"$receipt")" ]] ||
    fail "$WAREHOUSE holds data that is not the demo's. Give a new folder, such as WAREHOUSE=demo"

echo "Building $FROM to $TO from made-up data in $WAREHOUSE"
run backfill "FROM=$FROM" "TO=$TO" >/dev/null

run_each results

printf '\nRows per layer\n'
pipehouse ask status |
    tsv-map --capture 'layer=table:^(...)' |
    groupcount --by layer --sum rows=rows_out --sum rejected=rejected --distinct tables=table --rank |
    tsv-map --keep layer,tables,rows,rejected |
    tsv-export --to table

printf '\nThe report, to open in a browser:\n'
run report "FROM=$FROM" "TO=$TO" "OUT=${OUT:-$WAREHOUSE/report.html}"
run_each files
