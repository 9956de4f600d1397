#!/usr/bin/env bash
# FOLDER FIRST..LAST: the rows of that period's bulletin before any is hidden, or none if it cannot be
# counted. FOLDER is left as summary.sh needs it.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/words.sh
source bureau/period.sh
source bureau/days.sh
scratch=$1

# The page has its own notes.
note() { :; }

mkdir -- "$scratch"
require_period FROM "$2"
find_days
if ((${#counted[@]} == 0)) || ! has_origins "${counted[@]}"; then
    exec echo period
fi
take_periods
SUPPRESS=0 bash bureau/figures.sh "$scratch" |
    tsv-where --is day:all --test "indicator IN ('total', 'origin')"
