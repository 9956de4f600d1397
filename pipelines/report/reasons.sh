#!/usr/bin/env bash
# STATUS: why those partitions rejected rows. A manifest has the reasons, and none of the rows' text.
set -euo pipefail

printf 'table\tperiod\trows\treason\n'
tsv-where --gt rejected:0 "$1" | tsv-map --keep table,partition,period --omit-header | tr '\t' '|' |
    while IFS='|' read -r table place period; do
        sed -n "s/^reason\t/$table\t$period\t/p" "$WAREHOUSE/${table:0:3}/$table/$place/_manifest"
    done
