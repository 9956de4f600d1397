#!/usr/bin/env bash
# DAY...: the holidays among those days, and the names of the zones.
set -euo pipefail
source engine/report/embed.sh

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT

for year in $(seq "${1%%-*}" "${TO%%-*}"); do
    bash dims/dim_date.sh "$year" >"$scratch/$year"
done
tsv-where --not-before "yyyymmdd:$1" --not-after "yyyymmdd:$TO" --is is_holiday:y "$scratch" |
    tsv-map --keep day=yyyymmdd | embed holidays

folders=()
for level in province city county; do
    ! built "dim_location_$level" || folders+=("$folder")
done
printf 'id\tprovince\tcity\tcounty\n' | tsv-union - "${folders[@]}" |
    tsv-map --calc "adcode=rpad(substr(id, 1 + length(id) % 2), 6, '0')" \
        --calc "name=coalesce(county, if(city IN ('市辖区', '县'), NULL, city), province)" --keep adcode,name | embed zones
