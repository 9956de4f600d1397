#!/usr/bin/env bash
# VISITORS...: the different people of those days, for each area and home county.
set -euo pipefail

groupcount --by scenic_id,mdn --count visitor_days --greatest home_county_id=home_county_id "$@" |
    groupcount --by scenic_id,home_county_id --count visitors --sum visitor_days=visitor_days
