#!/usr/bin/env bash
# OUT STAYPOINTS PROFILES: the tourists of each county, city and province, as three tables in OUT.
# split: by mdn
# rows: checked
# hand-over: yes
set -euo pipefail
out=$1 staypoints=$2 profiles=$3

exec tourist-filter --profiles "$profiles" --level county,city,province --into "$out/dws_{}_tourist_msk_d.tsv" \
    --min-hours "${MIN_HOURS:-3}" --min-km "${COUNTY_KM:-10},${CITY_KM:-100},${PROVINCE_KM:-300}" "$staypoints"
