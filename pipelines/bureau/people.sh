#!/usr/bin/env bash
# VISITORS...: the different people of those days, for each zone and home county.
set -euo pipefail

exec groupcount --by level,zone_id,visitor --greatest home_county_id=home_county_id "$@" \
    --then groupcount --by level,zone_id,home_county_id --count visitors --if 'visitor IS NOT NULL'
