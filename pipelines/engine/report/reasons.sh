#!/usr/bin/env bash
# STATUS: why those partitions rejected rows. A manifest has the reasons, and none of the rows' text.
set -euo pipefail

tsv-where --gt rejected:0 "$1" | tsv-map --keep table,partition,period |
    awk -F '\t' -v OFS='\t' '
        NR == 1 { print "table", "period", "rows", "reason"; next }
        {
            manifest = ENVIRON["WAREHOUSE"] "/" substr($1, 1, 3) "/" $1 "/" $2 "/_manifest"
            while ((getline line <manifest) > 0)
                if (sub(/^reason\t/, "", line))
                    print $1, $3, line
            close(manifest)
        }'
