# shellcheck shell=bash disable=SC2034
# The columns of a bulletin, and how they follow from rounded counts.
source engine/rounding.sh
source dims/zones.sh

daily_counts=arrivals,visitor_days,nights,same_day_trips,overnight_trips
counts=visitors,$daily_counts

# weigh WEIGHTS COUNTS: a filter that adds, for rows with a home_county_id, the factor and estimated_COUNT.
# The factor is that of the county, or else of its city, its province or the default.
weigh() {
    local options=()
    [ "$WEIGHTS_FILE" ] || { cat; return; }
    each_column "$2" --calc 'estimated_%=% * least_factor'
    tsv-map --calc "in_county=$(adcode_of home_county_id)" --calc "in_city=$(city_of in_county)" \
        --calc "in_province=substr(in_county, 1, 2) || '0000'" --const others=default |
        join-dim --left --dim "$1" --key in_county=adcode --take of_county=factor |
        join-dim --left --dim "$1" --key in_city=adcode --take of_city=factor |
        join-dim --left --dim "$1" --key in_province=adcode --take of_province=factor |
        join-dim --left --dim "$1" --key others=adcode --take of_others=factor |
        tsv-map --calc 'least_factor=coalesce(of_county, of_city, of_province, of_others)' \
            --calc most_factor=least_factor "${options[@]}"
}

# sum_weighed KEYS COUNTS [OPTION...]: sum_by, which also sums what weigh added.
sum_weighed() {
    local options=()
    if [ "$WEIGHTS_FILE" ]; then
        options=(--min least_factor=least_factor --max most_factor=most_factor)
        each_column "$2" --sum estimated_%=estimated_%
    fi
    sum_by "$@" "${options[@]}"
}

# settle_estimates COUNTS: a filter, before hide_small. An exact estimate would tell the exact count, and how
# many came from the homes of each factor. So the rounded count is weighed, as if people came in fives.
settle_estimates() {
    local options=() spread='(most_factor - least_factor)'
    [ "$WEIGHTS_FILE" ] || { cat; return; }
    local fives="coalesce(round((estimated_% / exact_% - least_factor) / $spread * % / 5), 0)"
    [ "$SUPPRESS" = 0 ] || each_column "$1" --calc "estimated_%=% * least_factor + 5 * $fives * $spread" \
        --calc "estimated_%=if($(is_hidden % people), NULL, estimated_%)"
    each_column "$1" --calc 'estimated_%=if(exact_% = 0, 0, round(estimated_%))'
    tsv-map "${options[@]}"
}

# by_origin FILE WEIGHTS COUNTS [OPTION...]: of a table with day, level, zone_id and home_county_id, the rounded
# counts of each day and zone: in total, by origin and by home city, as indicator and value.
by_origin() {
    give_direct_counties_rows "$1" |
        tsv-map --calc "adcode=$(adcode_of zone_id)" --calc "county=$(adcode_of home_county_id)" \
            --const total=all --calc "home=$(city_of county)" \
            --calc "origin=CASE WHEN county IS NULL THEN 'unknown'
                WHEN substr(county, 1, 2) != substr(adcode, 1, 2) THEN 'outside'
                WHEN level != 'province' AND home = $(city_of adcode) THEN 'city'
                ELSE 'province' END" |
        weigh "$2" "$3" | sum_weighed day,level,zone_id "$3" --each total,origin,home "${@:4}" |
        round_cells zone_id "$3"
}

# add_mean_hours PEOPLE: a filter, before hide_small. hides_mean_hours is 1 if it is hidden.
add_mean_hours() {
    local trips='(exact_same_day_trips + exact_overnight_trips)'
    tsv-map --calc "hides_mean_hours=if($trips > 0 AND $(is_small 'same_day_trips + overnight_trips' "$1"), 1, 0)" \
        --calc "mean_hours=if(hides_mean_hours > 0, NULL, $(coarse "hours / $trips"))" --drop hours
}

# only_days FILE: a filter that keeps the rows of the days that it lists.
only_days() {
    tsv-where --test "day IN ('$(paste -sd , -- "$1" | sed "s/,/', '/g")')"
}

# sum_days KEYS COUNTS: a filter that sums rounded days, and adds mean_hours and the people behind each row.
# A trip may close on a day when its traveller is no longer a visitor, so those people count too.
sum_days() {
    local options=() days=visitors
    [[ $2 != *visitor_days* ]] || days=visitor_days
    each_column "$2" --sum exact_%=exact_%
    tsv-map --calc 'trips=greatest(same_day_trips + 0, overnight_trips)' |
        sum_weighed "$1" "$2" "${options[@]}" --sum hours=hours --max most_trips=trips |
        tsv-where --not-null most_trips |
        tsv-map --calc "people=greatest(coalesce(visitors, $days), most_trips + 0)" | add_mean_hours people
}

# change_of COUNT: an expression for the percentage by which it has grown, per day. Different people
# do not grow with the days as the other counts do, so they are compared as they are.
change_of() {
    if [[ $1 == visitors || $1 == mean_* ]]; then
        echo "round(100 * $1 / against_$1 - 100, 1)"
    else
        echo "round(100 * $1 * against_days / (against_$1 * days) - 100, 1)"
    fi
}
