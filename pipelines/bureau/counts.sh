# shellcheck shell=bash disable=SC2034
# The columns of a bulletin that count something, and those that add up in the same way.
counts=(visitors arrivals visitor_days nights same_day_trips overnight_trips)
mean_hours='round(hours / (same_day_trips + overnight_trips), 2)'
estimates=()
[ -z "$WEIGHTS_FILE" ] || estimates=("${counts[@]/#/estimated_}")

# sum_by KEYS COLUMN...: a filter that sums the columns under their own names.
sum_by() {
    local column options=()
    for column in "${@:2}"; do
        options+=(--sum "$column=$column")
    done
    groupcount --by "$1" "${options[@]}"
}

# estimate_places WEIGHTS: the places to round an estimate to. Counts and exact estimates together would
# tell how many came from the homes of each factor, so the step is more than a small count can change.
estimate_places() {
    [[ $WEIGHTS_FILE && $SUPPRESS == 1 ]] || { echo 0 && return; }
    groupcount --min least=factor --max most=factor "$1" |
        tsv-map --omit-header --calc "change=ceil((most - least) * ($SUPPRESS_UP_TO + 1))" \
            --calc 'places=if(change <= 1, 0, -length(change - 1))' --keep places
}

# change_of COUNT: an expression for the percentage by which it has grown, per day.
change_of() {
    echo "round(100 * $1 * against_days / (against_$1 * days) - 100, 1)"
}
