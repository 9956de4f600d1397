#!/usr/bin/env bash
# Make up a week of raw data in a new WAREHOUSE, build it, and show the results.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

[ -z "$DAYS_GIVEN" ] || misuse 'the demo has its own days: give no DAY, FROM or TO'
[ "$ODS" = "$WAREHOUSE/ods" ] || misuse "the demo keeps its raw data in WAREHOUSE, not in $ODS: give no ODS"
export FROM=2018-04-27 TO=2018-05-03 DAY=2018-05-03 DAYS_GIVEN=1 RANGE_GIVEN=1
holiday=2018-05-01
receipt=$WAREHOUSE/.state/demo

raw_files() {
    find "$1/" -type f -printf '%P\t%s\n' | sort
}

is_empty() {
    [[ ! -e $WAREHOUSE || -z $(find "$WAREHOUSE/" -mindepth 1 -maxdepth 1 ! -name '.*' ! -name pipehouse.conf) ]]
}

make_up_raw_data() (
    lock_warehouse demo
    is_empty || exit 0
    staged=$WAREHOUSE/.tmp/ods
    for subject in tour:120000 mall:2000 web:8000 dims:1; do
        generate "$staged" "${subject%:*}" 1 "${subject#*:}" "$FROM" 7
    done
    rm -r -- "$staged"/ods_web_log/*/hour={{00..08},{21..23}} # each hour is a build of its own
    raw_files "$staged" >"$receipt"
    mv -T -- "$staged" "$ODS"
)

if is_empty; then
    make_up_raw_data
fi
[[ -f $receipt && -d $ODS && $(raw_files "$ODS") == "$(<"$receipt")" ]] ||
    fail "$WAREHOUSE holds data that is not the demo's. Give a new folder, such as WAREHOUSE=demo"

echo "Building $FROM to $TO from made-up data in $WAREHOUSE"
bash engine/build.sh >/dev/null

printf '\nTop destinations on %s\n' "$holiday"
tsv-where --is indicator:total "$(partition path "ads_county_tourist_d/$holiday")" |
    tsv-map --capture 'id=d_county_id:^8(.*)' |
    join-dim --dim "$(partition path dim_location_county)" --key id |
    groupcount --by province,city,county --sum tourists=tourist_cnt --rank |
    tsv-where --le rank:5 |
    tsv-map --keep rank,province,city,county,tourists |
    tsv-export --to table

printf '\nRows per layer\n'
bash engine/tasks/status.sh |
    tsv-map --capture 'layer=table:^(...)' |
    groupcount --by layer --sum rows=rows_out --sum rejected=rejected --distinct tables=table --rank |
    tsv-map --keep layer,tables,rows,rejected |
    tsv-export --to table

printf '\nThe report, to open in a browser:\n'
OUT=${OUT:-$WAREHOUSE/report.html} exec bash engine/tasks/report.sh
