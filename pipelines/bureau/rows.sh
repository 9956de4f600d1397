# shellcheck shell=bash disable=SC2154
# The exact rows that a period's figures are made from, whichever of the tables are left. The standings
# of their days have been read.
source engine/rounding.sh

has_detail() {
    [ -d "$(pipehouse ask path "dws_visitor_d/$1")" ]
}

# has_rows TABLE DAY...: whether each has that table of ours, or the detail to work it out.
has_rows() {
    local day
    for day in "${@:2}"; do
        is_built "$1/$day" || has_detail "$day" || return
    done
}

# rows_of TABLE DAY...: with the column day. A day that is not built, or is out of date, is worked out.
rows_of() {
    local day header=()
    for day in "${@:2}"; do
        if [[ ${standing[$1/$day]} =~ not\ built|out\ of\ date ]] && has_detail "$day"; then
            days_of dws_visitor_d "$day" | bash "bureau/$1.sh" | tsv-map --const "day=$day" "${header[@]}"
        else
            days_of "$1" "$day" | tsv-union "${header[@]}"
        fi
        header=(--omit-header)
    done
}

# rows_until DAY HOUR: as rows_of ads_origin_d, with what the day had shown by that hour.
rows_until() {
    rows_of ads_origin_h "$1" | tsv-where --le "hour:$2" |
        sum_by day,level,zone_id,home_county_id arrivals,visitors,nights,same_day_trips,overnight_trips,hours
}

# knows_hours DAY: a day that was retired before hours were kept does not.
knows_hours() {
    has_rows ads_origin_h "$1" && [ -z "$(rows_of ads_origin_h "$1" | tsv-where --omit-header --test 'hour IS NULL' | sed -n 1p)" ]
}

# kept_people TABLE: the rows that it keeps for the period $first to $last. False unless they are of
# all the days that are present.
kept_people() {
    is_built "$1/$last" && days_of "$1" "$last" | tsv-where --is "first_day:$first" --ge "days:${#present[@]}" |
        tsv-map --drop day,first_day,days | awk '{ print } END { exit NR < 2 }'
}

# people_of HOUR DAY...: their different people, up to that hour of the last day if one is given.
people_of() {
    local day folders=() days=("${@:2}")
    for day in "${days[@]}"; do
        folders+=("$(pipehouse ask intact "dws_visitor_d/$day")")
    done
    if [ "$1" ]; then
        tsv-where --le "seen_hour:$1" "${folders[-1]}" | bash bureau/people.sh "${folders[@]:0:${#days[@]}-1}" -
    else
        bash bureau/people.sh "${folders[@]}"
    fi
}
