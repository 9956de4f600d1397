#!/usr/bin/env bash
# SCRATCH: all that a bulletin may show of the zones, as one table, so that it is suppressed as one.
# A row has period (this or against), day (all for the whole period), level, zone_id, indicator and value.
set -euo pipefail
source dims/zones.sh
source bureau/counts.sh
scratch=$1
rows=$scratch/rows
figures=("${counts[@]}" hours "${estimates[@]}")

periods=(this)
[ ! -d "$scratch/against" ] || periods+=(against)
mkdir -- "$rows"

# folders TABLE: those of this period, into the array of that name.
folders() {
    local day
    folders=()
    while read -r day; do
        folders+=("$(pipehouse ask intact "$1/$day")")
    done <"$scratch/this/days"
}

# Each period has the rows of both, with 0 for what it has not.
origins() {
    local count zeros=()
    for count in "${counts[@]}" "${estimates[@]}"; do
        [[ $count == *visitors && ! -f $scratch/$1/details ]] || zeros+=(--const "$count=0")
    done
    groupcount --by level,zone_id,origin --keys-only "$scratch"/*/homes | tsv-map "${zeros[@]}" |
        tsv-union "$scratch/$1/homes" - | sum_by level,zone_id,origin "${figures[@]}"
}

for period in "${periods[@]}"; do
    bash bureau/homes.sh "$scratch/$period" "$scratch/weights" >"$scratch/$period/homes"
done
for period in "${periods[@]}"; do
    origins "$period" | tsv-map --const "period=$period" --const indicator=origin --rename value=origin >"$rows/$period-origins"
    sum_by period,level,zone_id "${figures[@]}" <"$rows/$period-origins" |
        tsv-map --const indicator=total --const value=all >"$rows/$period-totals"
done

tsv-where --not-null home_city --gt arrivals:0 "$scratch/this/homes" |
    tsv-map --const indicator=home --calc 'people=coalesce(visitors, visitor_days)' \
        --keep level,zone_id,indicator,value=home_city,origin,arrivals,people >"$rows/homes"

folders ads_visitor_d
tsv-union --partitions "${folders[@]}" |
    tsv-map --date day=day_id --const indicator=total --const value=all \
        --keep day,level,zone_id,indicator,value,arrivals,visitor_days=visitors,nights >"$scratch/days"
give_direct_counties_rows "$scratch/days" >"$rows/days"

folders ads_visitor_profile_d
tsv-where --test "indicator IN ('gender', 'age', 'distance_km')" "${folders[@]}" |
    sum_by level,zone_id,indicator,value arrivals >"$scratch/profile"
give_direct_counties_rows "$scratch/profile" >"$rows/profile"

tsv-union "$rows" | tsv-map --default period:this --default day:all | bash bureau/hide.sh
