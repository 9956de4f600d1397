#!/usr/bin/env bash
# FOLDER FIRST..LAST: the tables of that period's bulletin, if it can be counted. The script works in FOLDER.
set -euo pipefail
shopt -s inherit_errexit
export BULLETIN_LANGUAGE=zh # the doubts are then in both languages
source engine/messages.sh
source engine/report/embed.sh
source bureau/periods.sh
scratch=$1

# The page has its own notes, and the table has its doubts.
note() { :; }

mkdir -- "$scratch"
require_period FROM "$2"
find_days
if ((${#counted[@]} == 0)) || ! has_rows ads_origin_d "${present[@]}"; then
    exit 0
fi
take_periods
bash bureau/summary.sh "$scratch" | tsv-map --drop adcode,name,standing,note | embed "bulletin/$2"
tsv-where --input-columns grade,english,chinese --not-null english "$scratch/doubts" |
    groupcount --by english,chinese --keys-only | embed "bulletin_doubts/$2"
[ ! -d "$scratch/against" ] || tsv-union --input-columns day "$scratch/against/days" | embed "compared_days/$2"
