#!/usr/bin/env bash
# DAY...: the calendar of those days, and the names of the zones.
set -euo pipefail
source engine/report/embed.sh

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT

for year in $(seq "${1%%-*}" "${TO%%-*}"); do
    bash dims/dim_date.sh "$year" >"$scratch/$year"
done
tsv-where --not-before "yyyymmdd:$1" --not-after "yyyymmdd:$TO" "$scratch" |
    tsv-map --keep day=yyyymmdd,weekday_cn,weekday_short_name_en,is_holiday | embed days

columns=id
for level in province city county; do
    columns+=,$level
    built "dim_location_$level" || continue
    tsv-map --keep "$columns" "$folder" | embed "dim_location_$level"
done
