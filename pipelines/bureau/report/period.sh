#!/usr/bin/env bash
# FOLDER FIRST..LAST: the tables of that period's bulletin, if it can be counted. The script works in FOLDER.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/report/embed.sh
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
    exit
fi
take_periods
count_periods
bash bureau/summary.sh "$scratch" | tsv-map --drop adcode,name | embed "bulletin/$2"
[ ! -d "$scratch/against" ] || tsv-union --input-columns day "$scratch/against/days" | embed "compared_days/$2"
