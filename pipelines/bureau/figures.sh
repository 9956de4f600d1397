#!/usr/bin/env bash
# SCRATCH PERIOD: what may be shown of that period, for each level, zone_id, indicator and value. The
# rounded days that it is the sum of are left in the period's folder, as `cells`.
set -euo pipefail
shopt -s inherit_errexit
source bureau/counts.sh
source bureau/days.sh
weights=$1/weights period=$1/$2
mapfile -t days <"$period/days"

# Different people are rounded by themselves. Whoever had two homes counts once, as in ads_origin_d.
people() {
    local details
    if ((${#days[@]} == 1)); then
        tsv-map --keep day,level,zone_id,home_county_id,visitors=visitor_days "$period/origins"
    elif [ -f "$period/details" ]; then
        mapfile -t details <"$period/details"
        bash bureau/people.sh "${details[@]}" | tsv-map --const "day=$(period_cell "${days[@]}")"
    else
        : >"$period/no-people"
        printf 'day\tlevel\tzone_id\thome_county_id\tvisitors\n'
    fi
}

origins_of "${days[@]}" | tsv-map --rename visitor_days=visitors >"$period/origins"
by_origin "$period/origins" "$weights" "$daily_counts" --sum hours=hours >"$period/cells"
people >"$period/people"
by_origin "$period/people" "$weights" visitors >"$period/people-cells"

tsv-union "$period/cells" "$period/people-cells" | sum_days level,zone_id,indicator,value "$counts" |
    settle_estimates "$counts" | hide_small "$counts" people
