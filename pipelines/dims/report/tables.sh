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
holiday_names | embed holiday_names

zone_names | embed zones
