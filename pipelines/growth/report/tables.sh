#!/usr/bin/env bash
# DAY...: the growth metrics of each day.
set -euo pipefail
source engine/report/embed.sh

for day; do
    for table in ads_{uv_count,continuity_uv_count,silent_count,wastage_count,gmv_sum_day} \
        ads_user_{action_convert_day,retention_day_rate}; do
        disclosed "$table/$day"
    done
done
