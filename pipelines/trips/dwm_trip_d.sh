#!/usr/bin/env bash
# DAY OUT SIGNALLING PROFILES DATES STATE [CITIES [HOLES]]: one pass over the day's sightings, going on
# from the state of the day before. All that needs each user's track, as tables in OUT.
# rows: checked
# hand-over: yes
set -euo pipefail
day=$1 out=$2 signalling=$3 profiles=$4 dates=$5 state=$6 cities=${7-} holes=${8-}

# A setting that is given becomes an option: STAY_KM=2 is --stay-km=2.
thresholds=()
while read -r name _; do
    [[ $name == [A-Z]* && -n ${!name-} ]] || continue
    option=${name,,}
    thresholds+=("--${option//_/-}=${!name}")
done <"$(dirname -- "$0")/settings"

exec tripfind --day "$day" --state "$state" --profiles "$profiles" --calendar "$dates" \
    ${cities:+--cities "$cities"} ${holes:+--holes "$holes"} "${thresholds[@]}" \
    --write trips="$out/dwm_trip_d.tsv" \
    --write stays="$out/dwm_stay_d.tsv" \
    --write places="$out/dim_usual_place_d.tsv" \
    --write visitors="$out/dwm_visitor_d.tsv" \
    --write flows="$out/dwm_flow_d.tsv" \
    --write presence="$out/dwm_presence_h.tsv" \
    --write state="$out/dwm_trip_state_d.tsv" \
    --write revisions="$out/dwm_trip_revision_d.tsv" \
    "$signalling"
