# shellcheck shell=bash disable=SC2034
# How far partitions can be trusted, as the engine says. These are by TABLE/KEY.
declare -A standing=() reason=() as_of=()

# read_standings FIRST LAST TABLE...: adds those of these days to the arrays.
read_standings() {
    local rows table key grade why time
    rows=$(FROM=$1 TO=$2 pipehouse ask standing "${@:3}" | tail -n +2) || exit
    while IFS=$'\1' read -r table key grade why time; do
        standing[$table/$key]=$grade reason[$table/$key]=$why as_of[$table/$key]=${time#\\N}
    done <<<"${rows//$'\t'/$'\1'}"
}

is_built() {
    [[ ${standing[$1]-not built} != 'not built' ]]
}

# doubt_of TABLE/KEY: what must stand beside its figures. That a whole day may be revised need not.
doubt_of() {
    local time=${as_of[$1]-}
    case ${standing[$1]-} in
    incomplete | 'out of date') echo "${standing[$1]}${time:+, as of $time}: ${reason[$1]}" ;;
    provisional) echo "${time:+provisional, as of $time}" ;;
    esac
}

# spans DAY...: the days as a list, with FIRST..LAST for those in a row.
spans() {
    printf '%s\n' day "$@" | tsv-map --omit-header --calc 'next=date_add(day, 1)' | awk '
        function close_span() { printf "%s%s", first, (last == first ? "" : ".." last) }
        NR > 1 && $1 != next_day { close_span(); printf ", " }
        $1 != next_day { first = $1 }
        { last = $1; next_day = $2 }
        END { close_span() }'
}
