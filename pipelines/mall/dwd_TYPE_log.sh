#!/usr/bin/env bash
# TYPE,... OUT EVENTS: the events of each type with their own columns, as a table each in OUT.
# split: files
# rows: checked
# hand-over: yes
set -euo pipefail
types=$1 out=$2 events=$3

exec jsonflat --field event_json --route event_name --values "$types" \
    --map "${0%/*}/dwd_{}_log.schema" --into "$out/dwd_{}_log.tsv" "$events"
