#!/usr/bin/env bash
# DAY OUT SIGNALLING PROFILES DATES STATE [CITIES]: one pass over the day's sightings, going on from
# the state of the day before. Its trips, and all else that needs each user's track, as tables in OUT.
# rows: checked
set -euo pipefail
day=$1 out=$2 signalling=$3 profiles=$4 dates=$5 state=$6 cities=${7-}

# A setting that is given becomes an option: STAY_KM=2 is --stay-km=2.
thresholds=()
while read -r name _; do
    [[ $name == [A-Z]* && -n ${!name-} ]] || continue
    option=${name,,}
    thresholds+=("--${option//_/-}=${!name}")
done <"$(dirname -- "$0")/settings"

exec tripfind --day "$day" --state "$state" --profiles "$profiles" --calendar "$dates" \
    ${cities:+--cities "$cities"} "${thresholds[@]}" \
    --write stays="$out/dwm_stay_d.tsv" \
    --write places="$out/dim_usual_place_d.tsv" \
    --write visitors="$out/dws_visitor_d.tsv" \
    --write flows="$out/dws_flow_d.tsv" \
    --write presence="$out/ads_presence_h.tsv" \
    --write state="$out/dwm_trip_state_d.tsv" \
    "$signalling" >"$out/dws_trip_d.tsv"
