#!/usr/bin/env bash
# The tables that the report carries: the engine's own, and those of each subject's report/tables.sh.
set -euo pipefail
source engine/report/embed.sh

scratch=$(mktemp -d)

# The charts show a week at least, and the first day has one before it to be compared with.
first=$(date -u -f - +%F <<<"$FROM 1 day ago"$'\n'"$TO 6 days ago" | sort | sed -n 1p)
mapfile -t days < <(FROM=$first pipehouse ask days)

# Why the stored partitions rejected rows. The engine has the reasons, and none of the rows' text.
reasons() {
    tsv-where --gt rejected:0 --is failed:n "$scratch/status" >"$scratch/rejecting"
    tsv-map --omit-header --calc "key=regexp_replace(partition, '[^/=]+=', '')" \
        --calc "target=concat_ws('/', table, regexp_replace(key, '^(\d{4})(\d\d)', '\$1-\$2-'))" --keep target "$scratch/rejecting" |
        xargs pipehouse ask reasons | tsv-where --is-not table:table |
        join-dim --dim "$scratch/rejecting" --key table,partition --match-empty --take period |
        tsv-map --keep table,period,rows=count,reason
}

own_tables() {
    printf '%s\t%s\t%s\t%s\t%s\t%s\n' FIRST FROM TO SUPPRESS SUPPRESS_UP_TO PIPEHOUSE_VERSION \
        "$first" "$FROM" "$TO" "$SUPPRESS" "$SUPPRESS_UP_TO" "$PIPEHOUSE_VERSION" | embed about
    bash engine/report/status.sh "$first" "$TO" >"$scratch/status"
    embed status <"$scratch/status"
    reasons | embed reasons
    mapfile -t figures < <(basename -s .schema -- */ads_*.schema)
    FROM=$first pipehouse ask standing "${figures[@]}" |
        tsv-where --test "standing != 'final' AND (standing != 'not built' OR length(key) > 10)" | embed standing
}

# tables_of FOLDER
tables_of() {
    if [ "$1" = engine ]; then
        own_tables
    elif [ -f "$1/report/tables.sh" ]; then
        bash "$1/report/tables.sh" "${days[@]}"
    elif [ -f "$1/rules.mk" ]; then
        bash engine/report/plain.sh "$1"
    fi
}

for folder in */; do
    tables_of "${folder%/}"
done
