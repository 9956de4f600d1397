#!/usr/bin/env bash
# Write TABLE in FORMAT to OUT, or print it as SQL, for the days FROM to TO.
# A script of engine/export does the writing: its function export_tables takes the tables' names.
# lock: shared
set -euo pipefail
shopt -s nullglob inherit_errexit
source engine/messages.sh
source engine/columns.sh
source engine/hive.sh
source engine/rounding.sh
source engine/standing.sh
source engine/export/partitions.sh

# A folder stays a folder, whatever it is called.
ending=
[[ -d $OUT || ! ${OUT,,} =~ \.(csv|xlsx)$ ]] || ending=${BASH_REMATCH[1]}
format=${FORMAT:-${ending:-parquet}}

case $format in
postgres | mysql)
    [ "$TABLE" ] || misuse 'export needs TABLE'
    [ ! -d "$OUT" ] || misuse "OUT is the folder $OUT: give a file for the script, or OUT=- to print it"
    source engine/export/database.sh
    ;;
*)
    [[ $TABLE && $OUT && $OUT != - ]] || misuse 'export needs TABLE, and a folder as OUT, or a file that ends in .csv or .xlsx'
    if [[ $format == xlsx || $format == "$ending" ]]; then
        source engine/export/spreadsheet.sh
    else
        source engine/export/folders.sh
    fi
    ;;
esac
[[ -z $CODEC || $format == parquet || $format == orc ]] || misuse 'CODEC is for Parquet and ORC'

IFS=, read -ra tables <<<"$TABLE"
for table in "${tables[@]}"; do
    read_schema "$table"
    [[ $SUPPRESS == 0 ]] || ! is_rounded || rounded=1
done
mapfile -t tables < <(printf '%s\n' "${tables[@]}" | awk '!seen[$0]++')

scratch=$(mktemp -d) staged=
trap 'rm -rf -- ${staged:+"$staged"}' EXIT
export_tables "${tables[@]}"
[ -z "${rounded-}" ] || say "$(rounding_sentence)"
