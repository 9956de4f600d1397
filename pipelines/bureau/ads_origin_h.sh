#!/usr/bin/env bash
# VISITORS: the figures of each zone, home county and hour. A person is seen at one hour, and leaves at another.
set -euo pipefail

exec groupcount --by mdn,level,zone_id --greatest home_county_id=home_county_id \
    --min seen=seen_hour --max closed=closed_hour --count visits --if 'visitor IS NOT NULL' \
    --sum arrivals=arrivals --sum nights=nights \
    --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips --sum hours=hours "$@" \
    --then tsv-explode --items 'leaves=array(0, 1)' \
    --then tsv-where --test 'leaves = 0 AND arrivals + visits + nights > 0 OR leaves = 1 AND same_day_trips + overnight_trips > 0' \
    --then tsv-map --calc 'hour=if(leaves = 1, closed, seen)' --calc 'hours=if(leaves = 1, hours, NULL)' \
    --calc 'arrivals=(1 - leaves) * arrivals' --calc 'nights=(1 - leaves) * nights' \
    --calc 'same_day_trips=leaves * same_day_trips' --calc 'overnight_trips=leaves * overnight_trips' \
    --then groupcount --by level,zone_id,home_county_id,hour \
    --sum arrivals=arrivals --count visitors --if 'leaves = 0 AND visits > 0' --sum nights=nights \
    --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips --sum hours=hours
