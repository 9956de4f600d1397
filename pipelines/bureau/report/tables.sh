#!/usr/bin/env bash
# DAY...: the counts of the trips on each day, and the bulletins of FROM to TO and of the holidays within.
# shellcheck disable=SC2153
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/columns.sh
source engine/report/embed.sh
source bureau/counts.sh
source bureau/period.sh

scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
figures=$scratch/figures

[[ -z $PERIOD || $DAYS_GIVEN ]] || say "warning: PERIOD is for bulletin. This report is of $FROM; give FROM and TO for other days"

days=() chosen=()
for day; do
    built "ads_visitor_d/$day" || continue
    days+=("$day")
    [[ $day < $FROM ]] || chosen+=("$day")
done
((${#days[@]})) || exit 0

# totals CONDITION KEY: the zones' own rows, under the key that this expression gives,
# with the columns of ads_visitor_d.
totals() {
    tsv-where --test "$1" --is indicator:total "$figures" | tsv-map --calc "key=$2" \
        --keep key,level,zone_id,arrivals,visitors=visitor_days,nights,same_day_trips,overnight_trips
}

# bulletin FIRST..LAST DAY: that period, whose rows have DAY as their day.
bulletin() {
    local folder=$scratch/$1
    [ -d "$folder/this" ] || return 0
    totals "day = '$2' AND period = 'this'" "'$1'" | embed_each ads_visitor_d
    tsv-where --is "day:$2" --is-not zone_id:all "$figures" | tsv-map --const day=all >"$folder/figures"
    bash bureau/summary.sh "$folder" | tsv-map --drop adcode,name | embed "bulletin/$1"
    [ ! -d "$folder/against" ] || tsv-union --input-columns day "$folder/against/days" | embed "compared_days/$1"
}

# A day's bulletin needs no detail: its visitors are its visitor-days.
daily_bulletins() {
    local count hidden=", if(same_day_trips + overnight_trips IS NULL, 'mean_hours', NULL)"
    for count in "${counts[@]}"; do
        hidden+=", if($count IS NULL, '$count', NULL)"
    done
    tsv-where --test "indicator IN ('total', 'origin') AND zone_id != 'all'" "$scratch/days" |
        tsv-map --calc "mean_hours=$mean_hours" \
            --calc visitors=visitor_days --calc "hidden=nullif(concat_ws(','$hidden), '')" \
            --keep "key=day,level,zone_id,origin=value,$(joined , "${counts[@]}"),mean_hours,hidden"
}

# Homes are by city, and a county that its province governs stands for itself.
profiles() {
    tsv-where --test "indicator NOT IN ('origin', 'onward') AND zone_id != 'all'" "$scratch/days" |
        tsv-map --calc "value=if(indicator = 'home' AND value LIKE '%00', substr(value, 1, 4), value)" \
            --calc "indicator=if(indicator = 'home', 'resi_city', indicator)" \
            --keep key=day,level,zone_id,indicator,value,arrivals
}

onward_flows() {
    tsv-where --is indicator:onward "$scratch/days" |
        tsv-map --keep key=day,level,kind=indicator,from_zone_id=value,to_zone_id=zone_id,trips=arrivals
}

# hours DAY: the night's hours would tell a county's hidden nights, and the busiest its hidden visitors.
hours() {
    tsv-map --const "day=$1" | join-dim --left --dim "$scratch/hidden" --key day,county_id |
        tsv-map --calc 'visitors=if(cast(hour as decimal) <= last_hidden_hour, NULL, visitors)' --keep county_id,hour,visitors
}

for year in $(seq "${FROM%%-*}" "${TO%%-*}"); do
    holidays_of "$year" 2>/dev/null # dims/report/tables.sh says what the calendar lacks
done | awk -v from="$FROM" -v to="$TO" '$1 >= from && $2 <= to && $1 $2 != from to { print $1 ".." $2 }' |
    sort -u >"$scratch/holidays"
bash bureau/report/figures.sh "$scratch" "${days[@]}" >"$figures"

bulletin "$FROM..$TO" all
while read -r holiday; do
    bulletin "$holiday" "$holiday"
done <"$scratch/holidays"

totals 'length(day) = 10' day | embed_each ads_visitor_d "${days[@]}"
tsv-where --is period:this --test 'length(day) = 10' "$figures" >"$scratch/days"
daily_bulletins | embed_each bulletin "${chosen[@]}"
profiles | embed_each ads_visitor_profile_d "${chosen[@]}"
onward_flows | embed_each ads_flow_d "${chosen[@]}"

tsv-where --is level:county --is indicator:total "$scratch/days" |
    tsv-map --calc 'last_hidden_hour=CASE WHEN visitor_days IS NULL THEN 23 WHEN nights IS NULL THEN 6 END' \
        --keep day,county_id=zone_id,last_hidden_hour >"$scratch/hidden"
for day in "${chosen[@]}"; do
    disclosed "ads_presence_h/$day" hours "$day"
done
