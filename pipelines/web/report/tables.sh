#!/usr/bin/env bash
# DAY...: the first shops of each day and hour, from FROM on.
set -euo pipefail
source engine/report/embed.sh

# Keeps the first 20 shops of each hour, and those that tie with the 20th, up to 200 in all. Their
# last row says how many more it ties with, and how many more there are.
first_shops() {
    awk -F '\t' -v OFS='\t' '
        function end_hour() { if (kept) print last, tied, left; kept = tied = left = 0 }
        NR == 1 { print $0, "tied", "left_out"; next }
        $1 != hour { end_hour(); hour = $1 }
        kept < 20 || (kept < 200 && $4 == rank) { if (kept++) print last, 0, 0; last = $0; rank = $4; next }
        { left++; tied += $4 == rank }
        END { end_hour() }'
}

for day; do
    if [[ $day < $FROM ]] || ! built "ads_web_log/$day"; then
        continue
    fi
    {
        groupcount --by shop --sum count=count --rank "$folder" | tsv-map --const hour=all --keep hour,shop,count,rank
        tsv-union --partitions "$folder" | tsv-map --keep hour,shop,count,rank --omit-header
    } | first_shops | embed "ads_web_log/$day"
done
