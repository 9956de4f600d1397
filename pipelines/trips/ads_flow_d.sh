#!/usr/bin/env bash
# FLOWS: the trips and people of each flow.
set -euo pipefail

exec groupcount --by level,kind,from_zone_id,to_zone_id --count trips --distinct users=mdn "$@"
