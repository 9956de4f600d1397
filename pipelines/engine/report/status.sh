#!/usr/bin/env bash
# FIRST LAST: the target status for the partitions of those days, each with the digits of its day,
# month or year as `period`, and without the row counts that would undo suppression. A partition that
# has `failed` for its rejects has the counts of that build.
set -euo pipefail
first=${1//-/} last=${2//-/}

scratch=$(mktemp -d)

# Asked for a day before the first, status would take it for a gap and call all later days stale.
pipehouse ask status | tsv-map --calc "failed=if(rejected IS NOT NULL AND rows_out IS NULL, 'y', 'n')" --drop standing |
    awk -F '\t' -v first="$first" -v last="$last" '
        NR == 1 { print $0 FS "period"; next }
        { period = $2; gsub(/\/.*|[^0-9]/, "", period); n = length(period) }
        period >= substr(first, 1, n) && period <= substr(last, 1, n) { print $0 FS period }' >"$scratch/all"

[ "$SUPPRESS" != 0 ] || { cat "$scratch/all" && exit; }

# The rows of a table that is made from people may be the exact sum of what the report shows and what
# it hides. Those of the first layers say how much data came, and are rounded; the others are withheld.
tables=$(groupcount --by table --keys-only --omit-header "$scratch/all" | xargs pipehouse ask people | cut -f 1 | uniq | paste -sd '|')

options=()
for count in rows_in rows_out; do
    options+=(--calc "$count=CASE WHEN rounded IS NULL THEN $count
        WHEN table RLIKE '^(dwd|dim)_' AND $count > $SUPPRESS_UP_TO THEN nullif(round($count, -${#SUPPRESS_UP_TO}), 0) END")
done
tsv-map --calc "rounded=if(table RLIKE '^($tables)\$', 'y', NULL)" "${options[@]}" "$scratch/all"
