#!/usr/bin/env bash
# AREAS PLACES TRAVELLERS VISITS...: the visitors of DAY and their origins. The visits are those of
# the last weeks, which show the regulars. TRAVELLERS is dws_visitor_d, which has the origins of
# newcomers, and of those who turn out to have moved.
# standing: own day
set -euo pipefail
areas=$1 places=$2 travellers=$3 visits=("${@:4}")
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

groupcount --by mdn --least origin_id=home_county_id "$travellers" >"$work/origins"

# Ids are compared without the carrier's leading 8. A county that its province governs directly, such
# as 429004, is a city of its own.
groupcount --by mdn,scenic_id --distinct days=day \
    --count visits --if "day = '$DAY'" --sum seconds=seconds --if "day = '$DAY'" "${visits[@]}" |
    tsv-where --gt visits:0 --lt "days:$SCENIC_REGULAR_DAYS" |
    join-dim --left --dim "$places" --key mdn --take home_county_id |
    join-dim --left --dim "$work/origins" --key mdn |
    join-dim --dim "$areas" --key scenic_id --take county_id |
    tsv-map --calc 'home_county_id=coalesce(origin_id, home_county_id)' --calc 'minutes=seconds DIV 60' \
        --calc 'home=substr(home_county_id, -6)' --city home_city=home \
        --calc 'here=substr(county_id, -6)' --city city=here \
        --calc "origin=CASE
            WHEN home IS NULL OR here IS NULL THEN 'unknown'
            WHEN home = here OR (home_city = city AND city NOT LIKE '__90') THEN 'city'
            WHEN substr(home, 1, 2) = substr(here, 1, 2) THEN 'province'
            ELSE 'outside' END" \
        --keep mdn,scenic_id,home_county_id,origin,visits,minutes
