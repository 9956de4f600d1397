#!/usr/bin/env bash
# DAY: the ADS tables of that day's levels as one table, with the columns that dims/hide.sh needs.
set -euo pipefail
shopt -s inherit_errexit
source dims/zones.sh
day=$1

stack=$(mktemp -d)
trap 'rm -rf -- "$stack"' EXIT

for level in county city province; do
    [ -d "$(pipehouse ask path "ads_${level}_tourist_d/$day")" ] || continue
    folder=$(pipehouse ask intact "ads_${level}_tourist_d/$day")
    tsv-map --const "level=$level" --rename "zone_id=d_${level}_id" "$folder" >"$stack/$level"
done

tsv-map --calc "upper_id=$(zone_above zone_id)" --calc upper_value=value \
    --calc "priority=if(indicator = 'total', 0, 1)" "$stack"
