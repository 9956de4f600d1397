#!/usr/bin/env bash
# VISITORS: the figures of each zone, home county and hour. A person is seen at one hour, and leaves at another.
set -euo pipefail
sums=(--sum arrivals=arrivals --sum visitors=visitors --sum nights=nights
    --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips --sum hours=hours)

exec tsv-map --calc 'visitors=if(visitor IS NULL, 0, 1)' "$@" \
    --then groupcount --by level,zone_id,mdn --greatest home_county_id=home_county_id \
        --min seen=seen_hour --max closed=closed_hour "${sums[@]}" \
    --then tsv-map --calc 'visitors=least(visitors, 1)' \
    --then groupcount --by level,zone_id,home_county_id --each seen,closed "${sums[@]}" \
    --then tsv-map --rename hour=value --calc "seen=if(indicator = 'seen', 1, 0)" \
        --calc 'arrivals=seen * arrivals' --calc 'visitors=seen * visitors' --calc 'nights=seen * nights' \
        --calc 'same_day_trips=(1 - seen) * same_day_trips' --calc 'overnight_trips=(1 - seen) * overnight_trips' \
        --calc 'hours=if(seen = 1, NULL, hours)' \
    --then tsv-where --test 'arrivals + visitors + nights + same_day_trips + overnight_trips > 0' \
    --then groupcount --by level,zone_id,home_county_id,hour "${sums[@]}"
