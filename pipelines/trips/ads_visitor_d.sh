#!/usr/bin/env bash
# [AGGREGATE...] VISITORS...: the figures of each zone, for a day or for several together.
set -euo pipefail

exec groupcount --by level,zone_id --sum arrivals=arrivals --distinct visitors=visitor --sum nights=nights \
    --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips "$@"
