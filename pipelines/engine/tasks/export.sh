#!/usr/bin/env bash
# Write TABLE in FORMAT below the folder OUT, for the days FROM to TO.
# A partition is one file. All are written under other names first, and then renamed.
set -euo pipefail
shopt -s nullglob
source engine/messages.sh
source engine/lock.sh
source engine/columns.sh

[[ $TABLE && $OUT && $OUT != - ]] || misuse 'export needs TABLE, and a folder as OUT'
[ -d "$WAREHOUSE" ] || fail "there is no warehouse $WAREHOUSE"
format=${FORMAT:-parquet}
file=part-00000.${format/hive/txt}
[[ -z $CODEC || $format == parquet || $format == orc ]] || misuse 'CODEC is for Parquet and ORC'

convert() {
    local i texts=()
    for i in "${!names[@]}"; do
        ! is_text "${types[i]}" || texts+=("${names[i]}")
    done
    case $format in
    csv) tsv-export --to csv ${texts:+--text "$(joined , "${texts[@]}")"} ;;
    hive) tsv-export --to hive ;;
    *) tsv-arrow --to "$format" --schema "$schema" --compression "${CODEC:-snappy}" ;;
    esac
}

# A month or a year is in the range if one of its days is.
is_asked_for() {
    local day=${1%%/*}
    [[ -z $DAYS_GIVEN || $day == all ]] || [[ ! $day < ${FROM:0:${#day}} && ! $day > ${TO:0:${#day}} ]]
}

# stage TABLE KEY
stage() {
    local target=$1/$2 place other
    target=${target%/all}
    place=$(partition path "$target")
    place=$1${place##*/"$1"}
    for other in "$OUT/$place"/[!._]*; do
        [ "${other##*/}" = "$file" ] || fail "nothing was exported: $other would be read along with it. Choose another OUT"
    done
    mkdir -p -- "$staged/$place"
    bash engine/disclose.sh "$target" | convert >"$staged/$place/$file" || fail "nothing was exported, since $place could not be"
    places+=("$place")
}

IFS=, read -ra tables <<<"$TABLE"
for table in "${tables[@]}"; do read_schema "$table"; done
share_warehouse
mkdir -p -- "$OUT"
staged=$(mktemp -d -- "$OUT/.export.XXXXXX")
trap 'rm -rf -- "$staged"' EXIT

places=()
for table in $(printf '%s\n' "${tables[@]}" | sort -u); do
    read_schema "$table"
    before=${#places[@]}
    for key in $(partition keys "$table"); do
        ! is_asked_for "$key" || stage "$table" "$key"
    done
    ((${#places[@]} > before)) || fail "nothing was exported: $table is not built${DAYS_GIVEN:+ for $FROM to $TO}"
done

for place in "${places[@]}"; do
    sync -- "$staged/$place/$file"
    mkdir -p -- "$OUT/$place"
    mv -fT -- "$staged/$place/$file" "$OUT/$place/$file"
    echo "$OUT/$place/$file"
done
