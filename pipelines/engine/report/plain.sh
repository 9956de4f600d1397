#!/usr/bin/env bash
# SUBJECT: its ADS tables from FROM to TO, for a subject that does not print its own.
# The table plain/SUBJECT lists the partitions, with the reason if one may not leave the warehouse.
set -euo pipefail
shopt -s nullglob
source engine/messages.sh
source engine/columns.sh
source engine/report/embed.sh
subject=$1
most_rows=1000

# list TABLE KEY ROWS WITHHELD
list() {
    printf '%s\t%s\t%s\t%s\n' "$@" >>"$scratch/list"
}

# add_partition TABLE KEY
add_partition() {
    local target=$1/$2
    target=${target%/all}
    pipehouse ask intact "$target" >/dev/null
    if [ "$people" ]; then
        list "$1" "$2" '\N' people
    elif bash engine/disclose.sh "$target" >"$scratch/rows" 2>"$scratch/errors"; then
        head -n $((most_rows + 1)) "$scratch/rows" | embed "$1/$2"
        list "$1" "$2" $(($(wc -l <"$scratch/rows") - 1)) '\N'
    else
        list "$1" "$2" '\N' refused
    fi
}

scratch=$(mktemp -d)

list table key rows withheld
for file in "$subject"/ads_*.schema; do
    table=$(basename "$file" .schema)
    read_schema "$table"
    tsv-union --describe --schema "$schema" | embed "schema/$table"
    for key in $(pipehouse ask keys "$table"); do
        ! is_in_range "$key" || add_partition "$table" "$key"
    done
    if [ -s "$scratch/errors" ]; then
        cat "$scratch/errors" >&2
        rm -- "$scratch/errors"
    fi
done
embed "plain/$subject" <"$scratch/list"
