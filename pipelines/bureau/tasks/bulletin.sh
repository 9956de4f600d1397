#!/usr/bin/env bash
# Print each zone's visitors by origin for PERIOD, or FROM to TO, against last year; or write OUT=FILE.xlsx.
# lock: shared
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/periods.sh

[ "$OUT" != - ] || OUT=''
[[ -z $OUT || ${OUT,,} == *.xlsx ]] || misuse 'OUT is a workbook, such as OUT=bulletin.xlsx. Without it the table is printed'
for setting; do # in pipehouse.conf, FORMAT is meant for export
    [[ $setting != FORMAT=?* || ($FORMAT == xlsx && $OUT) ]] ||
        misuse 'bulletin takes no FORMAT: give OUT=FILE.xlsx, or pipe its table to tsv-export'
done
[[ -z $PERIOD || -z $DAYS_GIVEN ]] || misuse 'give either PERIOD, or FROM and TO, or DAY'
[[ -z $OUT || -d ${OUT%/*}/ ]] || fail "there is no folder ${OUT%/*} to write the workbook into"
require_period PERIOD "${PERIOD:-$FROM..$TO}"

scratch=$(mktemp -d)
: >"$scratch/notes"

find_days
require_days
take_periods
bash bureau/summary.sh "$scratch" >"$scratch/summary"
mapfile -t unnamed < <(tsv-where --test 'name IS NULL' "$scratch/summary" | groupcount --omit-header --by adcode --keys-only)
((${#unnamed[@]} == 0)) || note unnamed "${#unnamed[@]}" "${unnamed[0]}"

if [ "$OUT" ]; then
    bash bureau/workbook.sh "$scratch"
    printf '%s\n' "$OUT"
else
    print_figures "$scratch/summary"
fi
