# shellcheck shell=bash disable=SC2154
# A file for each partition, in folders as Hive has them. None appears until all are written.
# A doubt about a partition lies beside it as _standing, which readers of tables pass over.

file=part-00000.${format/hive/txt}

convert() {
    case $format in
    csv) as_csv ;;
    hive) tsv-export --to hive ;;
    *) tsv-arrow --to "$format" --schema "$schema" --compression "${CODEC:-snappy}" ;;
    esac
}

# write_partition TABLE/KEY PLACE
write_partition() {
    local other
    for other in "$OUT/$2"/[!._]*; do
        [ "${other##*/}" = "$file" ] || fail "nothing was exported: $other would be read along with it. Choose another OUT"
    done
    mkdir -p -- "$staged/$2"
    bash engine/disclose.sh "$1" | convert >"$staged/$2/$file" || fail "nothing was exported, since $2 could not be"
}

export_tables() {
    local table i place written=()
    stage_in "$OUT"
    for table in $(printf '%s\n' "$@" | sort); do
        read_schema "$table"
        choose_partitions "$table"
        for i in "${!chosen[@]}"; do
            write_partition "${chosen[i]}" "${places[i]}"
            [ -z "${doubts[i]}" ] || printf '%s\n' "${doubts[i]}" >"$staged/${places[i]}/_standing"
        done
        written+=("${places[@]}")
    done
    for place in "${written[@]}"; do
        if [ -f "$staged/$place/_standing" ]; then
            deliver "$staged/$place/_standing" "$OUT/$place/_standing" >/dev/null
            deliver "$staged/$place/$file" "$OUT/$place/$file"
        else
            deliver "$staged/$place/$file" "$OUT/$place/$file"
            rm -f -- "$OUT/$place/_standing"
        fi
    done
}
