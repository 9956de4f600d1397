#!/usr/bin/env bash
# TABLE DAY: that partition of ads_scenic_d, rounded. A finer mean would tell the exact number of visitors.
set -euo pipefail
folder=$(pipehouse ask intact "$1/$2")

tsv-suppress --up-to "$SUPPRESS_UP_TO" --key scenic_id --people visitors --count city,province,outside,unknown "$folder" |
    tsv-map --calc 'mean_minutes=if(visitors IS NULL, NULL, round(mean_minutes))' \
        --calc "hidden=replace(hidden, 'visitors', 'visitors,mean_minutes')"
