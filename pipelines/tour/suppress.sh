#!/usr/bin/env bash
# TABLE DAY: that partition of ads_LEVEL_tourist_d, with its small counts hidden.
set -euo pipefail
level=${1#ads_}

exec tsv-suppress --up-to "$SUPPRESS_UP_TO" --count tourist_cnt \
    --parts indicator,value --by "d_${level%%_*}_id" "$(partition path "$1/$2")"
