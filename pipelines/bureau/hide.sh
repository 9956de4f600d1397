#!/usr/bin/env bash
# A filter that hides the small counts among the rows of figures.sh, and says how those add up.
set -euo pipefail
source dims/zones.sh
source bureau/counts.sh
[ "$SUPPRESS" = 1 ] || exec cat

# At the level city, a county that its province governs has the id of the county.
direct=$(is_direct "$(adcode_of zone_id)")
tsv-map --calc "people=coalesce(people, visitors, visitor_days)" \
    --calc "part=concat_ws(':', indicator, value)" \
    --calc "whole=if(indicator = 'home', 'origin:' || origin, 'total:all')" \
    --calc "first_unknown=if(value IS NULL, 'gender', NULL)" \
    --const all_days=all \
    --calc "upper_level=CASE level WHEN 'county' THEN 'city' WHEN 'city' THEN 'province' END" \
    --calc "county=if(level = 'county', zone_id, NULL)" --city city=county \
    --calc "upper_id=CASE WHEN level = 'city' THEN substr(zone_id, 1, 2 + length(zone_id) % 2)
        WHEN $direct THEN zone_id ELSE city END" \
    --calc "upper_part=if(level = 'city' AND part = 'origin:city', 'origin:province', part)" \
    --calc "priority=CASE WHEN day != 'all' THEN 2 WHEN indicator = 'total' THEN 0 WHEN indicator = 'origin' THEN 1 ELSE 3 END" |
    tsv-suppress --up-to "$SUPPRESS_UP_TO" --count "$(IFS=, && echo "${counts[*]}")" --people people \
        --key period,day,level,zone_id,part --order priority \
        --sum part=whole,indicator \
        --sum part=first_unknown,indicator \
        --sum day=all_days \
        --sum level=upper_level,zone_id=upper_id,part=upper_part \
        --row-sum arrivals=same_day_trips,overnight_trips \
        --row-sum visitor_days=arrivals,nights \
        --row-sum visitors=arrivals \
        --row-sum visitors=visitor_days \
        --row-sum nights=overnight_trips
