#!/usr/bin/env bash
# FOLDER DAY: all that the report may show of that day's trips, as rows like those of figures.sh. A day
# before FROM has only its totals. The script works in FOLDER.
set -euo pipefail
shopt -s inherit_errexit
source dims/zones.sh
source bureau/counts.sh
source bureau/days.sh
work=$1 day=$2
rows=$work/rows
mkdir -p -- "$rows"

# zones TABLE: its rows, with the direct counties among the cities.
zones() {
    local folder
    folder=$(pipehouse ask intact "$1/$day")
    give_direct_counties_rows "$folder"
}

onward_flows() {
    local folder
    folder=$(pipehouse ask intact "ads_flow_d/$day")
    tsv-where --is kind:onward "$folder" |
        tsv-map --keep level,zone_id=to_zone_id,indicator=kind,value=from_zone_id,arrivals=trips,people=users
}

origins() {
    WEIGHTS_FILE='' bash bureau/homes.sh "$work" '' >"$work/homes"
    sum_by level,zone_id,origin "${counts[@]}" hours <"$work/homes" |
        tsv-map --const indicator=origin --rename value=origin >"$rows/origins"
    tsv-where --gt arrivals:0 "$work/homes" |
        tsv-map --const indicator=home --keep level,zone_id,indicator,value=home_city,origin,arrivals,people=visitor_days >"$rows/homes"
    sum_by level,zone_id hours <"$work/homes" >"$work/hours"
}

printf 'level\tzone_id\thours\n' >"$work/hours"
if [[ ! $day < $FROM ]]; then
    zones ads_visitor_profile_d | tsv-where --test "indicator NOT IN ('total', 'resi_city')" >"$rows/profile"
    onward_flows >"$rows/onward"
    if has_origins "$day"; then
        origins_of "$day" "$work" >"$work/origins"
        origins
    fi
fi
zones ads_visitor_d | join-dim --left --dim "$work/hours" --key level,zone_id |
    tsv-map --const indicator=total --const value=all --rename visitor_days=visitors >"$rows/totals"
tsv-union "$rows" | tsv-map --const "day=$day"
