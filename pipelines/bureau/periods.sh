# shellcheck shell=bash disable=SC2154
# The period of a bulletin and the one to compare it with. Each gets a folder in $scratch, `this` and
# `against`, with these files:
#   title, first, last
#   days        those that are counted
#   states      see day_states
#   origins     the rows of ads_origin_d, for every day with data
#   people      the different people; without rows, and with the file no-people beside it, if they are not known
#   figures     see figures.sh
source bureau/words.sh
source bureau/period.sh
source bureau/days.sh
source bureau/rows.sh

# write_people FOLDER [HOUR]
write_people() {
    local day pruned=()
    if ((${#present[@]} == 1)); then
        tsv-map --keep level,zone_id,home_county_id,visitors "$1/origins"
        return
    fi
    for day in "${present[@]}"; do
        has_detail "$day" || pruned+=("$day")
    done
    if ((${#pruned[@]} == 0)); then
        people_of "${2-}" "${present[@]}"
    elif [ -z "${2-}" ] && kept_people ads_period_visitor_d >"$1/kept"; then
        cat -- "$1/kept"
    else
        note pruned "$title" "$(spans "${pruned[@]}")"
        : >"$1/no-people"
        printf 'level\tzone_id\thome_county_id\tvisitors\n'
    fi
}

# keep_period NAME [HOUR]: counts the days that were found, the last one up to that hour if one is given.
keep_period() {
    local day folder=$scratch/$1
    for day in "${present[@]}"; do
        has_rows ads_origin_d "$day" ||
            fail "the origins of $day are lacking: its dws_visitor_d was deleted before ads_origin_d was built from it. Build that day again from its raw data, or choose another period"
    done
    mkdir -- "$folder"
    printf '%s\n' "$title" >"$folder/title"
    printf '%s\n' "$first" >"$folder/first"
    printf '%s\n' "$last" >"$folder/last"
    printf '%s\n' "${counted[@]}" >"$folder/days"
    day_states >"$folder/states"
    note_days
    if [ "${2-}" ]; then
        rows_until "${present[-1]}" "$2" >"$folder/last-day"
        rows_of ads_origin_d "${present[@]:0:${#present[@]}-1}" | tsv-union "$folder/last-day" -
    else
        rows_of ads_origin_d "${present[@]}"
    fi >"$folder/origins"
    write_people "$folder" "${2-}" >"$folder/people"
    bash bureau/figures.sh "$folder" "$scratch/weights" "$(period_cell "${present[@]}")" >"$folder/figures"
}

require_days() {
    ((${#counted[@]})) || fail "the trips of $(spans "${missing[@]}") are not built, or have no data. Build them with the target trips"
}

# Whether the days that are counted can be compared with others.
are_whole() {
    [ "${standing[ads_visitor_d/${counted[0]}]}" != incomplete ]
}

# Last year is taken only if it is all there.
is_last_year_usable() {
    ((${#counted[@]})) || return 1
    if ((${#missing[@]})); then
        note gaps "$title" "$(spans "${missing[@]}")"
    elif ! has_rows ads_origin_d "${present[@]}"; then
        note no_origins "$title"
    else
        return 0
    fi
    return 1
}

# take_against DAYS LAST_DAY [TIME]: the other period, given this one's number of days that are counted. If its
# last day is today so far, the other ends at the same time, as many days after its start.
take_against() {
    local this_first=$first this_title=$title hour=${3:+$((10#${3%:*}))} end
    if [ "$AGAINST" ]; then
        require_period AGAINST "$AGAINST"
    else
        read_period AGAINST "$year_before" 2>/dev/null && [[ $last < $this_first ]] || return 0
    fi
    if [ "$hour" ]; then
        end=$(date -ud "$first + $((($(date -ud "$2" +%s) - $(date -ud "$this_first" +%s)) / 86400)) days" +%F)
        [[ $end > $last ]] || last=$end
    fi
    find_days
    if [ "$AGAINST" ]; then require_days; else is_last_year_usable || return 0; fi

    if [[ $hour && ${counted[-1]} == "$last" && -z $until ]] && knows_hours "$last"; then
        doubt provisional same_hours "$last" "$3"
        ((${#counted[@]} == $1)) || : >"$scratch/no-changes"
    elif [[ $hour || $until ]]; then
        note other_hours "$title"
        return
    fi
    are_whole || : >"$scratch/no-changes"
    keep_period against "$hour"
    if [ -f "$scratch/no-changes" ]; then
        note no_changes
    elif ((${#counted[@]} != $1)); then
        note per_day "$this_title" "$1" "$title" "${#counted[@]}"
        : >"$scratch/per-day"
    fi
}

# Takes the period whose days were found, and the one to compare it with.
take_periods() {
    : >"$scratch/doubts"
    [ -z "$WEIGHTS_FILE" ] || bash bureau/weights.sh >"$scratch/weights"
    keep_period this
    are_whole || : >"$scratch/no-changes"
    [ "${counted[-1]}" = "${present[-1]}" ] || until=''
    [ -z "$until" ] || : >"$scratch/so-far"
    [ "$AGAINST" = none ] || take_against "${#counted[@]}" "${counted[-1]}" "$until"
}
