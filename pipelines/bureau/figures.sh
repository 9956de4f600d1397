#!/usr/bin/env bash
# PERIOD WEIGHTS CELL: what may be shown of a period of periods.sh, for each level, zone_id, indicator and
# value. CELL is that of its different people. Its rounded days are left in the folder, as `cells`.
set -euo pipefail
source bureau/counts.sh
period=$1 weights=$2 cell=$3

tsv-map --rename visitor_days=visitors "$period/origins" >"$period/by-home"
by_origin "$period/by-home" "$weights" "$daily_counts" --sum hours=hours >"$period/cells"
tsv-map --const "day=$cell" "$period/people" >"$period/by-home"
by_origin "$period/by-home" "$weights" visitors >"$period/people-cells"

only_days "$period/days" <"$period/cells" | tsv-union - "$period/people-cells" |
    sum_days level,zone_id,indicator,value "$counts" | settle_estimates "$counts" | hide_small "$counts" people
