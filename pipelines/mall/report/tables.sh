#!/usr/bin/env bash
# DAY...: the mall's counts of each day.
set -euo pipefail
source engine/report/embed.sh

for day; do
    for table in ads_{new_mid_count,pay_user_count,pay_user_ratio}; do
        disclosed "$table/$day"
    done
done
