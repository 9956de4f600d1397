#!/usr/bin/env bash
# OPTION...: a filter that hides the small counts among the rows of figures.sh, and says how those add up.
# The options of tsv-suppress add other sums.
set -euo pipefail
source engine/columns.sh
source dims/zones.sh
source bureau/counts.sh
[ "$SUPPRESS" = 1 ] || exec cat

# A county that its province governs is its own city. A province has no origin `city`.
tsv-map --calc 'people=coalesce(people, visitors, visitor_days)' \
    --calc "upper_id=CASE WHEN NOT $(is_direct "$(adcode_of zone_id)") THEN $(zone_above zone_id)
        WHEN level = 'county' THEN zone_id ELSE substr(zone_id, 1, length(zone_id) - 4) END" \
    --calc "upper_value=if(level = 'city' AND indicator = 'origin' AND value = 'city', 'province', value)" \
    --calc "origins=if(indicator = 'home', 'origin', NULL)" \
    --calc "priority=CASE WHEN day != 'all' THEN 2 WHEN indicator = 'total' THEN 0 WHEN indicator = 'origin' THEN 1 ELSE 3 END" |
    bash dims/hide.sh --key period,day --count "$(joined , "${counts[@]}")" --people people \
        --sum indicator=origins,value=origin \
        --sum day=all \
        --row-sum arrivals=same_day_trips,overnight_trips \
        --row-sum visitor_days=arrivals,nights \
        --row-sum visitors=arrivals \
        --row-sum visitors=visitor_days "$@"
