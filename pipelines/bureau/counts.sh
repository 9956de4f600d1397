# shellcheck shell=bash disable=SC2034
# The columns of a bulletin that count something, and those that add up in the same way.
counts=(visitors arrivals visitor_days nights same_day_trips overnight_trips)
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
