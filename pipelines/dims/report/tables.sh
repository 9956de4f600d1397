#!/usr/bin/env bash
# DAY...: the holidays among those days, and the names of the zones.
set -euo pipefail
source engine/report/embed.sh
source dims/zones.sh

scratch=$(mktemp -d)

for year in $(seq "${1%%-*}" "${TO%%-*}"); do
    bash dims/dim_date.sh "$year" >"$scratch/$year"
done
tsv-where --not-before "yyyymmdd:$1" --not-after "yyyymmdd:$TO" --is is_holiday:y "$scratch" |
    tsv-map --keep day=yyyymmdd | embed holidays
{
    printf 'first\tlast\tname\n'
    for year in $(seq "${FROM%%-*}" "${TO%%-*}"); do
        dimgen holidays --omit-header --year "$year" ${HOLIDAYS_FILE:+--holidays "$HOLIDAYS_FILE"} 2>/dev/null # warned of above
    done | sort -u
} | embed holiday_names

zone_names | embed zones
