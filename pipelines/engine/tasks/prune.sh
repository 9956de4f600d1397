#!/usr/bin/env bash
# Delete raw data older than KEEP_RAW_DAYS, and detail older than KEEP_DETAIL_DAYS.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

[ -z "$RANGE_GIVEN" ] || misuse 'prune counts back from one DAY: give no FROM and TO'
if [ -z "$KEEP_RAW_DAYS$KEEP_DETAIL_DAYS" ]; then
    echo 'Nothing is pruned, since neither KEEP_RAW_DAYS nor KEEP_DETAIL_DAYS is set.'
    exit
fi
require_warehouse
awk -f engine/clashes.awk ./*/rules.mk >&2

if [ "$DRY_RUN" = 1 ]; then
    share_warehouse
else
    lock_warehouse prune
    rm -rf -- "$ODS/.pruned" # what a killed run was deleting
fi
# What is kept for the next build is what the day after DAY would read.
TO=$(date -u -d "$DAY 1 day" +%F) FORCE=0 partition prune
