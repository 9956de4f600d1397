#!/usr/bin/env bash
# DAY...: the tourists of each day; from FROM on also their indicators, and what the maps need.
set -euo pipefail
source engine/report/embed.sh

# tourists LEVEL DAY: the indicators, and the map of those destinations whose total is shown.
tourists() {
    built "ads_$1_tourist_d/$2" || return 0
    bash engine/disclose.sh "ads_$1_tourist_d/$2" >"$scratch/indicators"
    embed "ads_$1_tourist_d/$2" <"$scratch/indicators"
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
    for level in county city province; do
        if [[ $day < $FROM ]]; then
            disclosed "ads_${level}_tourist_d/$day" tsv-where --is indicator:total
        else
            tourists "$level" "$day"
        fi
    done
    [[ $day < $FROM ]] || thresholds "$day"
done
places "$@"
if [ "$COUNTY_BORDERS" ]; then
    outlines --take adcode --zones-datum "$BORDERS_DATUM" --datum "$STATION_DATUM" "$COUNTY_BORDERS" | embed borders
fi
