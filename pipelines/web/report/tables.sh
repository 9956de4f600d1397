#!/usr/bin/env bash
# DAY...: the first shops of each day and hour.
set -euo pipefail
source engine/report/embed.sh

for day; do
    [[ ! $day < $FROM ]] && built "ads_web_log/$day" || continue
    groupcount --by shop --sum count=count --rank "$folder" | sed -n 1,21p | embed "shops_of_day/$day"
    tsv-union --partitions "$folder" | tsv-where --le rank:20 | tsv-map --keep hour,shop,count,rank |
        awk -F '\t' '++shops[$1] <= 20' | embed "shops_of_hour/$day"
done
