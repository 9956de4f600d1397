#!/usr/bin/env bash
# WEIGHTS COUNT...: a filter that adds estimated_COUNT for rows with a home_county_id. The factor is
# that of the county, or else of its city, its province or the default.
set -euo pipefail
source dims/zones.sh
weights=$1
[ "$WEIGHTS_FILE" ] || exec cat

products=()
for count in "${@:2}"; do
    products+=(--calc "estimated_$count=$count * coalesce(of_county, of_city, of_province, of_others)")
done

tsv-map --calc "in_county=$(adcode_of home_county_id)" --calc "in_city=$(city_of in_county)" \
    --calc "in_province=substr(in_county, 1, 2) || '0000'" --const others=default |
    join-dim --left --dim "$weights" --key in_county=adcode --take of_county=factor |
    join-dim --left --dim "$weights" --key in_city=adcode --take of_city=factor |
    join-dim --left --dim "$weights" --key in_province=adcode --take of_province=factor |
    join-dim --left --dim "$weights" --key others=adcode --take of_others=factor |
    tsv-map "${products[@]}"
