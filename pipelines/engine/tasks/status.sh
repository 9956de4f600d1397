#!/usr/bin/env bash
# List what is built, stale, missing or retired, with row counts.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

require_warehouse
[ "$DAYS_GIVEN" ] || export FROM='' TO=''
awk -f engine/clashes.awk ./*/rules.mk >&2
[ -z "$PIPEHOUSE_OVERRIDES" ] || say "each of these files of yours overrides ours:$PIPEHOUSE_OVERRIDES"

FORCE=0 partition status | if [ -t 1 ]; then tsv-export --to table; else cat; fi || exit 1
