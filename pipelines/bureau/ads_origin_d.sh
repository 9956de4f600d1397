#!/usr/bin/env bash
# VISITORS: the figures of each zone and home county.
set -euo pipefail
sums=(--sum nights=nights --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips --sum hours=hours)

exec groupcount --by mdn,level,zone_id --greatest home_county_id=home_county_id \
    --sum arrivals=arrivals --count visits --if 'visitor IS NOT NULL' "${sums[@]}" "$@" \
    --then groupcount --by level,zone_id,home_county_id --sum arrivals=arrivals --count visitors --if 'visits > 0' "${sums[@]}"
