#!/usr/bin/env bash
# SCRATCH: the periods, the notes about them, and what the figures mean.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/words.sh
scratch=$1

# entry TERM MEANING
entry() {
    printf '%s\t%s\n' "$(word "$1")" "$2"
}

# dates_of PERIOD
dates_of() {
    word dates "$(<"$scratch/$1/title")" "$(<"$scratch/$1/first")" "$(<"$scratch/$1/last")"
}

printf 'term\tmeaning\n'
entry period "$(dates_of this)"
[ ! -d "$scratch/against" ] || entry compared_with "$(dates_of against)"
while read -r note; do
    entry note "$note"
done <"$scratch/notes"

for term in source trip visitors arrivals visitor_days nights same_day_trips overnight_trips mean_hours \
    overnight_share origin adcode sheet_origins sheet_scenic; do
    entry "$term" "$(word "about_$term")"
done
[ ! -d "$scratch/against" ] || entry changes "$(word about_changes)"
[ -z "$WEIGHTS_FILE" ] || entry estimates "$(word about_estimates)"
if [ "$SUPPRESS" = 1 ]; then
    entry small_counts "$(word about_hidden "$SUPPRESS_UP_TO")"
else
    entry small_counts "$(word about_not_hidden)"
fi
