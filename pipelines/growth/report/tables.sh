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

{
    echo day
    for table in dws_mid_activity ads_uv_count; do pipehouse ask keys "$table"; done | sort | sed -n 1p
} | embed first_activity
