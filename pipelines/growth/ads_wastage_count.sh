#!/usr/bin/env bash
# ACTIVITY: the devices that were last seen a week or more ago.
set -euo pipefail

groupcount --count wastage_count --if "last_date <= date_sub('$DAY', 7)" "$1"
