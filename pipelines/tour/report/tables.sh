#!/usr/bin/env bash
# DAY...: the tourists of each day; from FROM on also their indicators, and what the maps need.
set -euo pipefail
source engine/report/embed.sh

hide() {
    [ "$SUPPRESS" = 1 ] || exec cat
    bash dims/hide.sh --count tourist_cnt --sum zone_id=all
}

# judge DAY: its three levels into $scratch/judged, with the sum of each as the zone all. A smaller
# zone may be hidden so that the sum can be shown, but the largest may not.
judge() {
    bash tour/levels.sh "$1" >"$scratch/exact"
    tsv-where --is indicator:total "$scratch/exact" |
        groupcount --by level,indicator,value,priority --sum tourist_cnt=tourist_cnt --max largest=tourist_cnt |
        tsv-map --const zone_id=all >"$scratch/sums"
    join-dim --left --dim "$scratch/sums" --key level,indicator --take largest "$scratch/exact" |
        tsv-union - "$scratch/sums" | tsv-map --calc 'priority=if(tourist_cnt = largest, 0, priority + 1)' |
        hide >"$scratch/judged"
}

# tourists LEVEL DAY: the totals; from FROM on also the indicators, and the map of each total that is shown.
tourists() {
    tsv-where --is "level:$1" --test "indicator = 'total' OR '$2' >= '$FROM'" "$scratch/judged" |
        tsv-map --keep "d_$1_id=zone_id,indicator,value,tourist_cnt" >"$scratch/indicators"
    embed "ads_$1_tourist_d/$2" <"$scratch/indicators"
    [[ ! $2 < $FROM ]] || return 0
    tsv-where --is indicator:total --not-null tourist_cnt "$scratch/indicators" >"$scratch/shown"
    built "dwm_staypoint_msk_d/$2" || return 0
    local staypoints=$folder
    built "dws_$1_tourist_msk_d/$2" || return 0
    bash tour/report/cells.sh "$1" "$staypoints" "$folder" "$scratch/shown" | embed "cells_$1/$2"
}

thresholds() {
    built "dws_county_tourist_msk_d/$1" || return 0
    awk -F '\t' '$1 == "setting" && $2 ~ /^MIN_HOURS$|_KM$/ { names = names tab $2; values = values tab $3; tab = FS }
        END { print names; print values }' "$folder/_manifest" | embed "thresholds/$1"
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
trap 'rm -rf -- "$scratch"' EXIT

for day; do
    levels=()
    for level in county city province; do
        ! built "ads_${level}_tourist_d/$day" || levels+=("$level")
    done
    ((${#levels[@]} == 0)) || judge "$day"
    for level in "${levels[@]}"; do
        tourists "$level" "$day"
    done
    [[ $day < $FROM ]] || thresholds "$day"
done
places "$@"
if [ "$COUNTY_BORDERS" ]; then
    outlines --take adcode --zones-datum "$BORDERS_DATUM" --datum "$STATION_DATUM" "$COUNTY_BORDERS" | embed borders
fi
