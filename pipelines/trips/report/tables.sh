#!/usr/bin/env bash
# DAY...: the visitors of each day; from FROM on also their profiles, flows and hours.
set -euo pipefail
source engine/report/embed.sh

# An empty table stands for the note that commuters are not yet known.
warm_up() {
    built "dws_trip_d/$1" && grep -q $'^note\ttripfind\twarm-up' -- "$folder/_manifest" || return 0
    echo warm_up | embed "warm_up/$1"
}

for day; do
    disclosed "ads_visitor_d/$day"
    warm_up "$day"
    [[ ! $day < $FROM ]] || continue
    disclosed "ads_visitor_profile_d/$day"
    disclosed "ads_flow_d/$day"
    disclosed "ads_presence_h/$day" tsv-map --keep county_id,hour,visitors
done
