# shellcheck shell=bash disable=SC2154
# Which days of a period can be counted, and the notes about the others. It works in $scratch.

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
    local day built manifest
    counted=() missing=() warming=()
    built=$(partition keys ads_visitor_d)
    for day in $(FROM=$first TO=$last partition days); do
        if [[ $built == *"$day"* ]] && manifest=$(partition path "ads_presence_h/$day")/_manifest &&
            ! grep -qsx $'rows_in\t0' -- "$manifest"; then
            counted+=("$day")
            ! grep -qs $'^note\ttripfind\twarm-up' -- "$manifest" || warming+=("$day")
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
    grep -s $'^input\tdws_visitor_d/' -- "$(partition path "$1")/_manifest"
}

# keep_days NAME: lists the counted days and their folders in $scratch/NAME. A day's ads_origin_d
# that is not built, or is older than its trips, is worked out here.
keep_days() {
    local day folder=$scratch/$1 details detail pruned=()
    mkdir -- "$folder"
    printf '%s\n' "$title" >"$folder/title"
    printf '%s\n' "${counted[@]}" >"$folder/days"
    FROM=$first TO=$last partition days | while read -r day; do
        printf '%s\t%s\n' "$day" "$(state_of "$day")"
    done >"$folder/states"
    details=$(partition keys dws_visitor_d)
    for day in "${counted[@]}"; do
        detail=''
        if [[ $details == *"$day"* ]]; then
            detail=$(partition intact "dws_visitor_d/$day")
            printf '%s\n' "$detail" >>"$folder/details"
        else
            pruned+=("$day")
        fi
        if [ "$(source_of "ads_origin_d/$day")" = "$(source_of "ads_visitor_d/$day")" ]; then
            partition intact "ads_origin_d/$day"
        elif [ "$detail" ]; then
            bash bureau/ads_origin_d.sh "$detail" >"$folder/origins-$day"
            printf '%s\n' "$folder/origins-$day"
        else
            fail "the origins of $day are lacking: its dws_visitor_d was deleted before ads_origin_d was built from it. Build that day again from its raw data, or choose another period"
        fi
    done >"$folder/origins"

    ((${#missing[@]} == 0)) || note missing "$title" "$(spans "${missing[@]}")"
    ((${#warming[@]} == 0)) || note warming "$title" "$(spans "${warming[@]}")"
    ((${#pruned[@]} == 0)) || note pruned "$title" "$(spans "${pruned[@]}")"
    ((${#pruned[@]} == 0)) || rm -f -- "$folder/details"
}
