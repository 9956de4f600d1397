# shellcheck shell=bash disable=SC2154
# Which days of a period can be counted, and the notes about the others. It works in $scratch.
source engine/standing.sh
source trips/warm-up.sh

# Sorts the days $first to $last. An incomplete day is left out, unless there is no whole one.
#   present   those that have data: counted, or else left_out. Some of them are warming
#   missing   the others, but for those that are still to come after today so far
#   until     the time that today's figures reach, if it is among them
find_days() {
    local day days empty young
    present=() counted=() left_out=() missing=() warming=() until=''
    read_standings "$first" "$last" ads_visitor_d ads_origin_d ads_origin_h ads_period_visitor_d
    mapfile -t days < <(FROM=$first TO=$last pipehouse ask days)
    empty=$(pipehouse ask read "${days[@]/#/ads_presence_h/}" | tsv-where --is rows:0)
    young=$(warming_days "${days[@]}")
    for day in "${days[@]}"; do
        if ! is_built "ads_visitor_d/$day" || [[ $empty == *"=${day//-/}"* ]]; then
            [ "$until" ] || missing+=("$day")
            continue
        fi
        present+=("$day")
        until=${as_of[ads_visitor_d/$day]}
        if [ "${standing[ads_visitor_d/$day]}" = incomplete ]; then left_out+=("$day"); else counted+=("$day"); fi
        [[ $young != *"$day"* ]] || warming+=("$day")
    done
    ((${#counted[@]})) || counted=("${left_out[@]}") left_out=()
}

# doubt GRADE KEY VALUE...: a note that also stands beside the figures, whose standing is then no better.
doubt() {
    note "${@:2}"
    printf '%s\t%s\t%s\n' "$1" "$(in_english "${@:2}")" "$(word "${@:2}")" >>"$scratch/doubts"
}

# note_standing GRADE KEY TABLE DAY...: a doubt for each reason that the days of that grade have.
note_standing() {
    local day why reasons=()
    local -A days_with=()
    for day in "${@:4}"; do
        [ "${standing[$3/$day]}" = "$1" ] || continue
        why=${reason[$3/$day]}
        [ "${days_with[$why]-}" ] || reasons+=("$why")
        days_with[$why]+=" $day"
    done
    for why in "${reasons[@]}"; do
        # shellcheck disable=SC2086
        doubt "$1" "$2" "$(spans ${days_with[$why]})" "$why"
    done
}

# Says what find_days found.
note_days() {
    local day revisable=()
    ((${#missing[@]} == 0)) || doubt incomplete missing "$(spans "${missing[@]}")"
    note_standing incomplete left_out ads_visitor_d "${left_out[@]}"
    note_standing incomplete not_whole ads_visitor_d "${counted[@]}"
    note_standing 'out of date' stale ads_visitor_d "${counted[@]}"
    [ -z "$until" ] || doubt provisional so_far "${present[-1]}" "$until"
    ((${#warming[@]} == 0)) || note warming "$title" "$(spans "${warming[@]}")"
    for day in "${counted[@]}"; do
        [ "${standing[ads_visitor_d/$day]}" != provisional ] || revisable+=("$day")
    done
    ((${#revisable[@]})) || return 0
    printf 'provisional\t\\N\t%s\n' "$(word provisional)" >>"$scratch/doubts"
    printf '%s\n' "$(word revisable "$(spans "${revisable[@]}")")" >>"$scratch/notes"
}

# The worst grade among the doubts.
period_standing() {
    local grade
    for grade in 'out of date' incomplete provisional; do
        ! grep -q "^$grade" -- "$scratch/doubts" || { echo "$grade" && return; }
    done
    echo final
}

# doubts_in FIELD: as one text. Field 2 is in English, and 3 in BULLETIN_LANGUAGE.
doubts_in() {
    awk -F '\t' -v field="$1" '$field != "\\N" && !seen[$field]++ { printf "%s%s", n++ ? "; " : "", $field }' "$scratch/doubts"
}

# A filter that appends the columns standing and note.
add_standing() {
    tsv-map --const "standing=$(period_standing)" --const "note=$(doubts_in 2)" --calc "note=nullif(note, '')"
}

# doubts_of_day DAY: in words, each followed by a semicolon.
doubts_of_day() {
    local target=ads_visitor_d/$1
    [[ ${warming[*]} != *"$1"* ]] || printf '%s; ' "$(word day_warming)"
    case ${standing[$target]} in
    incomplete) printf '%s; ' "$(word day_incomplete "${reason[$target]}")" ;;
    'out of date') printf '%s; ' "$(word day_stale "${reason[$target]}")" ;;
    provisional) printf '%s; ' "$(word provisional)" ;;
    esac
    [ -z "${as_of[$target]}" ] || printf '%s; ' "$(word day_so_far "${as_of[$target]}")"
}

# Prints day, state and doubt for each day of the period.
day_states() {
    local day doubts
    printf 'day\tstate\tdoubt\n'
    for day in "${missing[@]}"; do
        printf '%s\tmissing\t%s\n' "$day" "$(word day_missing)"
    done
    for day in "${present[@]}"; do
        doubts=$(doubts_of_day "$day")
        printf '%s\tpresent\t%s\n' "$day" "${doubts%; }"
    done
}
