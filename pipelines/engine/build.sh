#!/usr/bin/env bash
# build.sh [SUBJECT]: builds what is due for the days FROM to TO, of one subject or of all.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

awk -f engine/clashes.awk ./*/rules.mk >&2
if [ "$DRY_RUN" = 1 ]; then
    share_warehouse
    exec partition build "$@"
fi
# A mistyped WAREHOUSE must not be created just to be found empty.
[[ -d $ODS || -d $WAREHOUSE ]] || DRY_RUN=1 partition build "$@" >/dev/null

lock_warehouse "${1:-daily}"
if [ "$ENGINE" = spark ]; then
    bash engine/spark/drive.sh partition build "$@"
else
    partition build "$@"
fi
