#!/usr/bin/env bash
# ACTIVITY: the devices that were seen on one day only, a week or more ago.
set -euo pipefail

groupcount --count silent_count --if "first_date = last_date AND last_date <= date_sub('$DAY', 7)" "$1"
