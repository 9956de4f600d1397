#!/usr/bin/env bash
# The tables that the report carries, each as a table stream in an HTML template. One that is not
# built is left out. Whatever is printed here leaves the warehouse.
set -euo pipefail
shopt -s inherit_errexit
levels=(county city province)

# embed NAME[/DAY]: standard input, as text that cannot be taken for markup.
embed() {
    printf '<template id="table/%s">' "$1"
    sed 's/&/\&amp;/g; s/</\&lt;/g'
    printf '</template>\n'
}

# built TABLE[/KEY]: whether it is; if so, it lies in $folder.
built() {
    folder=$(partition path "$1") || exit
    [ -d "$folder" ]
}

# disclosed TABLE/DAY [FILTER...]
disclosed() {
    built "$1" || return 0
    bash engine/disclose.sh "$1" | if (($# > 1)); then "${@:2}"; else cat; fi | embed "$1"
}

names() {
    local level columns=id
    for level in province city county; do
        columns+=,$level
        built "dim_location_$level" || continue
        tsv-map --keep "$columns" "$folder" | embed "dim_location_$level"
    done
}

calendar() {
    local year
    for year in $(seq "${first%%-*}" "${TO%%-*}"); do
        bash dims/dim_date.sh "$year" >"$scratch/year-$year"
    done
    tsv-where --not-before "yyyymmdd:$first" --not-after "yyyymmdd:$TO" "$scratch"/year-* |
        tsv-map --keep day=yyyymmdd,weekday_cn,weekday_short_name_en,is_holiday | embed days
}

# What the charts of the days need.
totals() {
    local table
    for table in ads_{visitor_d,new_mid_count,pay_user_count,pay_user_ratio}; do
        disclosed "$table/$1"
    done
}

# tourists LEVEL DAY: the indicators, and the map of those destinations whose total is shown.
tourists() {
    built "ads_$1_tourist_d/$2" || return 0
    bash engine/disclose.sh "ads_$1_tourist_d/$2" >"$scratch/indicators"
    embed "ads_$1_tourist_d/$2" <"$scratch/indicators"
    tsv-where --is indicator:total --not-null tourist_cnt "$scratch/indicators" >"$scratch/shown"
    built "dwm_staypoint_msk_d/$2" || return 0
    local staypoints=$folder
    built "dws_$1_tourist_msk_d/$2" || return 0
    bash engine/report/cells.sh "$1" "$staypoints" "$folder" "$scratch/shown" | embed "cells_$1/$2"
}

thresholds() {
    built "dws_county_tourist_msk_d/$1" || return 0
    awk -F '\t' '$1 == "setting" && $2 ~ /^MIN_HOURS$|_KM$/ { names = names tab $2; values = values tab $3; tab = FS }
        END { print names; print values }' "$folder/_manifest" | embed "thresholds/$1"
}

# An empty table stands for the note that commuters are not yet known.
warm_up() {
    built "dws_trip_d/$1" && grep -q $'^note\ttripfind\twarm-up' -- "$folder/_manifest" || return 0
    echo warm_up | embed "warm_up/$1"
}

shops() {
    built "ads_web_log/$1" || return 0
    groupcount --by shop --sum count=count --rank "$folder" | sed -n 1,21p | embed "shops_of_day/$1"
    tsv-union --partitions "$folder" | tsv-where --le rank:20 | tsv-map --keep hour,shop,count,rank |
        awk -F '\t' '++shops[$1] <= 20' | embed "shops_of_hour/$1"
}

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT

# The charts show a week at least, and the first day has one before it to be compared with.
first=$(date -u -f - +%F <<<"$FROM 1 day ago"$'\n'"$TO 6 days ago" | sort | sed -n 1p)

printf '%s\t%s\t%s\t%s\t%s\n' FROM TO SUPPRESS SUPPRESS_UP_TO PIPEHOUSE_VERSION \
    "$FROM" "$TO" "$SUPPRESS" "$SUPPRESS_UP_TO" "$PIPEHOUSE_VERSION" | embed about
calendar
names
bash engine/report/status.sh "$first" "$TO" >"$scratch/status"
embed status <"$scratch/status"
bash engine/report/reasons.sh "$scratch/status" | embed reasons

for day in $(FROM=$first partition days); do
    totals "$day"
    warm_up "$day"
    if [[ $day < $FROM ]]; then
        for level in "${levels[@]}"; do
            disclosed "ads_${level}_tourist_d/$day" tsv-where --is indicator:total
        done
        continue
    fi
    for level in "${levels[@]}"; do
        tourists "$level" "$day"
    done
    disclosed "ads_visitor_profile_d/$day"
    disclosed "ads_flow_d/$day"
    disclosed "ads_presence_h/$day" tsv-map --keep county_id,hour,visitors
    thresholds "$day"
    shops "$day"
done
