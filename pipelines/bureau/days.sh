# shellcheck shell=bash disable=SC2154
# Which days of a period can be counted, and the notes about the others. It works in $scratch.
source engine/rounding.sh
source trips/warm-up.sh

# spans DAY...: the days as a list, with FIRST..LAST for those in a row.
spans() {
    printf '%s\n' day "$@" | tsv-map --omit-header --calc 'next=date_add(day, 1)' | awk '
        function close_span() { printf "%s%s", first, (last == first ? "" : ".." last) }
        NR > 1 && $1 != next_day { close_span(); printf ", " }
        $1 != next_day { first = $1 }
        { last = $1; next_day = $2 }
        END { close_span() }'
}

# Sorts the days $first to $last into counted and missing, and finds those that are warming up. The
# notes of tripfind are in the manifest of ads_presence_h, which is never pruned.
find_days() {
    local day built folder
    counted=() missing=() warming=()
    built=$(pipehouse ask keys ads_visitor_d)
    for day in $(FROM=$first TO=$last pipehouse ask days); do
        if [[ $built == *"$day"* ]] && folder=$(pipehouse ask path "ads_presence_h/$day") &&
            ! grep -qsx $'rows_in\t0' -- "$folder/_manifest"; then
            counted+=("$day")
            ! is_warming_up "$folder" || warming+=("$day")
        else
            missing+=("$day")
        fi
    done
}

state_of() {
    if [[ ${missing[*]} == *"$1"* ]]; then
        echo missing
    elif [[ ${warming[*]} == *"$1"* ]]; then
        echo warming
    else
        echo counted
    fi
}

# The line of a manifest that says which dws_visitor_d it was made from.
source_of() {
    grep -s $'^input\tdws_visitor_d/' -- "$(pipehouse ask path "$1")/_manifest"
}

origins_are_built() {
    [ "$(source_of "ads_origin_d/$1")" = "$(source_of "ads_visitor_d/$1")" ]
}

# has_origins DAY...: whether each has them built, or has the detail to work them out.
has_origins() {
    local day
    for day; do
        origins_are_built "$day" || [ -d "$(pipehouse ask path "dws_visitor_d/$day")" ] || return
    done
}

# origins_of DAY...: their ads_origin_d, with the column day. One that is not built, or is older than its
# trips, is worked out.
origins_of() {
    local day header=()
    for day; do
        if origins_are_built "$day"; then
            days_of ads_origin_d "$day"
        else
            days_of dws_visitor_d "$day" | bash bureau/ads_origin_d.sh | tsv-map --const "day=$day"
        fi | tsv-union "${header[@]}"
        header=(--omit-header)
    done
}

# keep_days NAME: lists the counted days and their folders in $scratch/NAME.
keep_days() {
    local day folder=$scratch/$1 details pruned=()
    mkdir -- "$folder"
    printf '%s\n' "$title" >"$folder/title"
    printf '%s\n' "${counted[@]}" >"$folder/days"
    FROM=$first TO=$last pipehouse ask days | while read -r day; do
        printf '%s\t%s\n' "$day" "$(state_of "$day")"
    done >"$folder/states"
    details=$(pipehouse ask keys dws_visitor_d)
    for day in "${counted[@]}"; do
        if [[ $details == *"$day"* ]]; then
            pipehouse ask intact "dws_visitor_d/$day" >>"$folder/details"
        else
            pruned+=("$day")
        fi
        has_origins "$day" ||
            fail "the origins of $day are lacking: its dws_visitor_d was deleted before ads_origin_d was built from it. Build that day again from its raw data, or choose another period"
    done

    ((${#missing[@]} == 0)) || note missing "$title" "$(spans "${missing[@]}")"
    ((${#warming[@]} == 0)) || note warming "$title" "$(spans "${warming[@]}")"
    ((${#pruned[@]} == 0 || ${#counted[@]} == 1)) || note pruned "$title" "$(spans "${pruned[@]}")"
    ((${#pruned[@]} == 0)) || rm -f -- "$folder/details"
}

take_period() {
    find_days
    ((${#counted[@]})) || fail "the trips of $(spans "${missing[@]}") are not built, or have no data. Build them with the target trips"
    keep_days "$1"
}

# Last year is taken only if it is all there.
take_last_year() {
    read_period AGAINST "$year_before" 2>/dev/null && [[ $last < $this_first ]] || return 0
    find_days
    ((${#counted[@]})) || return 0
    if ((${#missing[@]})); then
        note incomplete "$title" "$(spans "${missing[@]}")"
    elif has_origins "${counted[@]}"; then
        keep_days against
    else
        note no_origins "$title"
    fi
}

take_named_period() {
    require_period AGAINST "$AGAINST"
    take_period against
}

# Takes the period that was read, and the one to compare it with.
take_periods() {
    [ -z "$WEIGHTS_FILE" ] || bash bureau/weights.sh >"$scratch/weights"
    take_period this
    this_first=$first this_title=$title this_days=${#counted[@]}
    case $AGAINST in
    none) ;;
    '') take_last_year ;;
    *) take_named_period ;;
    esac
    if [[ -d $scratch/against && ${#counted[@]} != "$this_days" ]]; then
        note per_day "$this_title" "$this_days" "$title" "${#counted[@]}"
        : >"$scratch/per-day"
    fi
}

# Writes the figures of each period that was taken into its folder.
count_periods() {
    local period
    for period in this against; do
        [ ! -d "$scratch/$period" ] || bash bureau/figures.sh "$scratch" "$period" >"$scratch/$period/figures"
    done
}
