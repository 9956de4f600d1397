#!/usr/bin/env bash
# ACTIVITY: the devices seen on three days running within the last seven. The third is one of the last five.
set -euo pipefail

groupcount --count continuity_count --if "streak_date > date_sub('$DAY', 5)" "$1"
