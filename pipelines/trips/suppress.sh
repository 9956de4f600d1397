#!/usr/bin/env bash
# TABLE DAY: that partition of an ADS table, with its small counts hidden.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source dims/zones.sh
table=$1 day=$2

suppress() {
    tsv-suppress --up-to "$SUPPRESS_UP_TO" "$@"
}

# rows TABLE [OPTION...]: its rows through tsv-map, marked with its name.
rows() {
    local folder
    [ -d "$(pipehouse ask path "$1/$day")" ] || fail "$1/$day is not built"
    folder=$(pipehouse ask intact "$1/$day")
    tsv-map --const "table=$1" "${@:2}" "$folder"
}

# A zone's arrivals are the total of its indicators and of its flows from home, and a part of the zone
# above. What one table or level hides the others must not give away, so the day is judged as one.
# The flows from home are also the indicator resi_city, in smaller parts or in larger ones.
judged() {
    local stack
    stack=$(mktemp -d)
    # shellcheck disable=SC2064
    trap "rm -r ${stack@Q}" EXIT
    rows ads_visitor_d --const indicator=total --const value=all >"$stack/totals"
    rows ads_visitor_profile_d | tsv-where --is-not indicator:total >"$stack/indicators"
    rows ads_flow_d --rename zone_id=to_zone_id,indicator=kind,value=from_zone_id,arrivals=trips >"$stack/flows"
    tsv-union "$stack" |
        tsv-map --calc 'people=coalesce(users, visitors)' --calc "priority=if(indicator = 'total', 0, 1)" \
            --calc "upper_id=$(zone_above zone_id)" \
            --calc "upper_value=if(table = 'ads_flow_d', $(zone_above value), value)" \
            --calc "homes=CASE WHEN indicator = 'home' AND level != 'province' THEN 'resi_city'
                WHEN indicator = 'resi_city' AND level = 'province' THEN 'home' END" \
            --calc "home=if(level = 'city', value, $(zone_above value))" |
        bash dims/hide.sh --count arrivals,visitors,nights,same_day_trips,overnight_trips,users --people people \
            --sum indicator=homes,value=home \
            --row-sum users=arrivals \
            --row-sum visitors=arrivals \
            --row-sum visitors=arrivals,nights \
            --row-sum arrivals=same_day_trips,overnight_trips
}

# The last step of each writes the column hidden for that table's own counts.
case $table in
ads_visitor_d)
    judged | tsv-where --is "table:$table" |
        tsv-map --keep level,zone_id,arrivals,visitors,nights,same_day_trips,overnight_trips |
        suppress --count arrivals,visitors,nights,same_day_trips,overnight_trips
    ;;
ads_visitor_profile_d)
    judged | tsv-where --test "table = '$table' OR (indicator = 'total' AND NOT (arrivals <=> 0))" |
        tsv-sort --by level,zone_id,indicator,value |
        tsv-map --keep level,zone_id,indicator,value,arrivals | suppress --count arrivals
    ;;
ads_flow_d)
    judged | tsv-where --is "table:$table" |
        tsv-map --keep level,kind=indicator,from_zone_id=value,to_zone_id=zone_id,trips=arrivals,users |
        suppress --count trips,users
    ;;
ads_presence_h)
    rows ads_presence_h --drop table | suppress --count residents,visitors,others
    ;;
*) fail "pipelines/trips/suppress.sh does not say how to suppress $table" ;;
esac
