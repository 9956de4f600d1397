#!/usr/bin/env bash
# DAY...: the counts of the trips on each day, and the bulletins of FROM to TO and of the holidays within.
# shellcheck disable=SC2153
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/report/embed.sh
source bureau/counts.sh
source bureau/periods.sh

scratch=$(mktemp -d)

[[ -z $PERIOD || $DAYS_GIVEN ]] || say "warning: PERIOD is for bulletin. This report is of $FROM; give FROM and TO for other days"
built_days ads_visitor_d "$@"
((${#days[@]})) || exit 0

# hide_zones KEYS COUNTS: hide_days, for rows with level, zone_id, indicator and value. It keeps the sums of
# days from showing what the bulletin of all days hides for its few people.
hide_zones() {
    local figures=$scratch/$FROM..$TO/this/figures
    if [ -f "$figures" ]; then
        join-dim --left --dim "$figures" --key level,zone_id,indicator,value --take people
    else
        tsv-map --calc people=NULL
    fi | hide_days "$1" "$2" '' 'coalesce(people, whole_%)' | tsv-map --drop people
}

# The zone all is the sum of a level's zones.
totals() {
    local counts=${daily_counts/visitor_days/visitors}
    days_of ads_visitor_d "${days[@]}" | tsv-map --keep "day,level,zone_id,$counts" >"$scratch/zones"
    give_direct_counties_rows "$scratch/zones" >"$scratch/totals"
    sum_by day,level "$counts" "$scratch/totals" | tsv-map --const zone_id=all | tsv-union "$scratch/totals" - |
        tsv-map --const indicator=total --const value=all |
        round_cells zone_id "$counts" | hide_zones level,zone_id "$counts" | tsv-map --drop indicator,value
}

# The rounded counts of each day by origin. A day that has lost its origins has only its totals.
cells() {
    local day whole=() lost=()
    read_standings "$FROM" "$TO" ads_origin_d
    for day in "${chosen[@]}"; do
        if has_rows ads_origin_d "$day"; then whole+=("$day"); else lost+=("$day"); fi
    done
    rows_of ads_origin_d "${whole[@]}" >"$scratch/whole"
    days_of ads_visitor_d "${lost[@]}" | tsv-union "$scratch/whole" - <(printf 'home_county_id\thours\n') |
        tsv-map --rename visitor_days=visitors >"$scratch/origins"
    WEIGHTS_FILE='' by_origin "$scratch/origins" '' "$daily_counts" --sum hours=hours |
        tsv-where --test "indicator = 'total' OR instr('${lost[*]}', day) = 0"
}

# A day's visitors are its visitor-days.
daily_bulletins() {
    tsv-where --is-not indicator:home "$scratch/cells" | add_mean_hours 'greatest(visitor_days + 0, same_day_trips, overnight_trips)' |
        hide_zones level,zone_id,value "$daily_counts" |
        tsv-map --rename origin=value --calc visitors=visitor_days \
            --calc 'overnight_share=round(100 * overnight_trips / (same_day_trips + overnight_trips), 1)' \
            --calc "hidden=nullif(concat_ws(',', $(hidden_among "$counts"), if(hides_mean_hours > 0, 'mean_hours', NULL),
                if(same_day_trips + overnight_trips IS NULL, 'overnight_share', NULL)), '')" \
            --drop indicator,hides_mean_hours
}

# Homes are by city, and a county that its province governs stands for itself.
profiles() {
    days_of ads_visitor_profile_d "${chosen[@]}" | tsv-where --is-not indicator:resi_city >"$scratch/profile"
    tsv-where --is indicator:home --gt exact_arrivals:0 "$scratch/cells" |
        tsv-map --keep day,level,zone_id,indicator,value,arrivals,exact_arrivals >"$scratch/homes"
    give_direct_counties_rows "$scratch/profile" | round_cells zone_id arrivals | tsv-union "$scratch/homes" - |
        hide_zones level,zone_id,indicator,value arrivals |
        tsv-map --calc "value=if(indicator = 'home' AND value LIKE '%00', substr(value, 1, 4), value)" \
            --calc "indicator=if(indicator = 'home', 'resi_city', indicator)"
}

onward_flows() {
    days_of ads_flow_d "${chosen[@]}" | tsv-where --is kind:onward |
        tsv-map --keep day,level,kind,from_zone_id,to_zone_id,trips,users | round_cells to_zone_id trips,users |
        hide_days level,from_zone_id,to_zone_id trips users | tsv-map --drop users,exact_users
}

hours() {
    days_of ads_presence_h "${chosen[@]}" | tsv-map --keep day,county_id,hour,visitors |
        round_cells county_id visitors | hide_days county_id,hour visitors
}

bash bureau/report/period.sh "$scratch/$FROM..$TO" "$FROM..$TO"
for holiday in $(named_periods | tsv-where --is-not "period:$FROM..$TO" | tsv-map --omit-header --keep period); do
    AGAINST=none bash bureau/report/period.sh "$scratch/$holiday" "$holiday"
done
totals | embed_days ads_visitor_d "${days[@]}"
((${#chosen[@]})) || exit 0

cells >"$scratch/cells"
daily_bulletins | embed_days bulletin "${chosen[@]}"
profiles | embed_days ads_visitor_profile_d "${chosen[@]}"
onward_flows | embed_days ads_flow_d "${chosen[@]}"
hours | embed_days ads_presence_h "${chosen[@]}"
