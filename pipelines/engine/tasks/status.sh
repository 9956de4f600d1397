#!/usr/bin/env bash
# List what is built, stale, missing or retired, with row counts.
set -euo pipefail
source engine/messages.sh

[ -d "$WAREHOUSE" ] || fail "there is no warehouse $WAREHOUSE"
[ "$DAYS_GIVEN" ] || export FROM='' TO=''
export FORCE=0

make -rRs -f engine/rules.mk status | partition status |
    if [ -t 1 ]; then tsv-export --to table; else cat; fi || exit 1
