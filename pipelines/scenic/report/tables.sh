#!/usr/bin/env bash
# DAY...: the visitors of the scenic areas on each day; from FROM on also by hour.
set -euo pipefail
source engine/report/embed.sh

for day; do
    disclosed "ads_scenic_d/$day"
    [[ $day < $FROM ]] || disclosed "ads_scenic_h/$day" tsv-map --keep scenic_id,hour,visitors
done
