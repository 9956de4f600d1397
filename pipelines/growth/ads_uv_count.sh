#!/usr/bin/env bash
# ACTIVITY: the devices of the day, of its week and of its month.
set -euo pipefail

groupcount --count day_count --if "last_date = '$DAY'" \
    --count wk_count --if "last_date >= trunc('$DAY', 'WEEK')" \
    --count mn_count --if "last_date >= trunc('$DAY', 'MONTH')" "$1"
