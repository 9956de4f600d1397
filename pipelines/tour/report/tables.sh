#!/usr/bin/env bash
# DAY...: the tourists of each day; from FROM on also their indicators, and what the maps need.
set -euo pipefail
source engine/report/embed.sh

# tourists LEVEL DAY...: the totals, with their sum as the zone all; from FROM on also the indicators.
tourists() {
    local zone=d_$1_id
    days_of "ads_$1_tourist_d" "${@:2}" | tsv-where --test "indicator = 'total' OR day >= '$FROM'" |
        tsv-map --keep "day,$zone,indicator,value,tourist_cnt" >"$scratch/exact"
    tsv-where --is indicator:total "$scratch/exact" | sum_by day,indicator,value tourist_cnt |
        tsv-map --const "$zone=all" | tsv-union "$scratch/exact" - |
        round_cells "$zone" tourist_cnt | hide_days "$zone,indicator,value" tourist_cnt
}

# map LEVEL DAY: the squares of each destination whose total is shown.
map() {
    built "dwm_staypoint_msk_d/$2" || return 0
    local staypoints=$folder
    built "dws_$1_tourist_msk_d/$2" || return 0
    tsv-where --is "day:$2" --is indicator:total --not-null tourist_cnt "$scratch/tourists" >"$scratch/shown"
    bash tour/report/cells.sh "$2" "$1" "$staypoints" "$folder" "$scratch/shown" | embed "cells_$1/$2"
}

thresholds() {
    built "dws_county_tourist_msk_d/$1" || return 0
    pipehouse ask settings "dws_county_tourist_msk_d/$1" |
        awk -F '\t' '$3 ~ /^MIN_HOURS$|_KM$/ { names = names tab $3; values = values tab $4; tab = FS }
            END { print names; print values }' | embed "thresholds/$1"
}

# places DAY...: where each county lies, to 0.2 degrees. That is too rough to say where in it somebody was.
places() {
    local day folders=()
    for day; do
        [[ $day < $FROM ]] || ! built "dwm_staypoint_msk_d/$day" || folders+=("$folder")
    done
    ((${#folders[@]})) || return 0
    groupcount --by county_id --mean longi=longi --mean lati=lati "${folders[@]}" |
        tsv-map --calc 'lon=round(longi * 5) / 5' --calc 'lat=round(lati * 5) / 5' --keep county_id,lon,lat | embed places
}

scratch=$(mktemp -d)

for level in county city province; do
    built_days "ads_${level}_tourist_d" "$@"
    ((${#days[@]})) || continue
    tourists "$level" "${days[@]}" >"$scratch/tourists"
    embed_days "ads_${level}_tourist_d" "${days[@]}" <"$scratch/tourists"
    for day in "${chosen[@]}"; do
        map "$level" "$day"
    done
done
for day; do
    [[ $day < $FROM ]] || thresholds "$day"
done
places "$@"
if [ "$COUNTY_BORDERS" ]; then
    outlines --take adcode --zones-datum "$BORDERS_DATUM" --datum "$STATION_DATUM" "$COUNTY_BORDERS" | embed borders
fi
