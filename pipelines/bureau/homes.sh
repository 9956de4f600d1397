#!/usr/bin/env bash
# PERIOD WEIGHTS: a period's figures for each zone, origin and home city. PERIOD is a folder of days.sh.
set -euo pipefail
source dims/zones.sh
source bureau/counts.sh
period=$1 weights=$2

mapfile -t origins <"$period/origins"
groupcount --by level,zone_id,home_county_id --sum arrivals=arrivals --sum visitor_days=visitors --sum nights=nights \
    --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips --sum hours=hours \
    "${origins[@]}" >"$period/sums"

# Whoever had two homes counts once, as in ads_origin_d. Without the detail, visitors is NULL.
if [ -f "$period/details" ]; then
    mapfile -t details <"$period/details"
    groupcount --by level,zone_id,visitor --greatest home_county_id=home_county_id "${details[@]}" |
        groupcount --by level,zone_id,home_county_id --count visitors --if 'visitor IS NOT NULL'
else
    echo visitors
fi | tsv-union "$period/sums" - >"$period/by-county"

give_direct_counties_rows "$period/by-county" |
    tsv-map --calc "adcode=$(adcode_of zone_id)" --calc "home=$(adcode_of home_county_id)" \
        --calc "home_city=$(city_of home)" \
        --calc "origin=CASE WHEN home IS NULL THEN 'unknown'
            WHEN substr(home, 1, 2) != substr(adcode, 1, 2) THEN 'outside'
            WHEN level != 'province' AND home_city = $(city_of adcode) THEN 'city'
            ELSE 'province' END" |
    bash bureau/weigh.sh "$weights" "${counts[@]}" |
    sum_by level,zone_id,origin,home_city "${counts[@]}" hours "${estimates[@]}"
