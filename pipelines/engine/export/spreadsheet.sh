# shellcheck shell=bash disable=SC2154
# All the days of a table together: as one CSV file, or as a sheet of a workbook.

# shellcheck disable=SC2034 # for stack
marks_all=1
SHEET_ROWS=1048575 SHEET_NAME_LENGTH=31

# write_csv FILE TABLE
write_csv() {
    local key codes=()
    stack "$2"
    for key in "${keys[@]}"; do
        [ "$(key_type "$key")" = date ] || codes+=(--text "$key")
    done
    tsv-union "$scratch/$2" | as_csv "${codes[@]}" >"$1" || fail 'nothing was exported'
}

# write_xlsx FILE TABLE...
write_xlsx() {
    local table key name number=0 sheets=()
    for table in "${@:2}"; do
        stack "$table" "$SHEET_ROWS"
        name=$table number=$((number + 1))
        ((${#name} <= SHEET_NAME_LENGTH)) || name=${name:0:SHEET_NAME_LENGTH - 1 - ${#number}}~$number
        tsv-union "$scratch/$table" >"$scratch/$table.tsv"
        sheets+=(--sheet "$name" --schema "$schema" "$scratch/$table.tsv")
        for key in "${keys[@]}"; do
            [ "$(key_type "$key")" != date ] || sheets+=(--dates "$key")
        done
    done
    tsv-xlsx --output "$1" "${sheets[@]}" || fail 'nothing was exported'
}

export_tables() {
    local table
    if [ "$format" = "$ending" ]; then
        [[ $format == xlsx || $# == 1 ]] || misuse 'a CSV file holds one table: for several, give a folder or a file that ends in .xlsx as OUT'
        stage_for "$OUT"
        "write_$format" "$staged/file" "$@"
        deliver "$staged/file" "$target"
    else
        stage_in "$OUT"
        for table; do write_xlsx "$staged/$table.xlsx" "$table"; done
        for table; do deliver "$staged/$table.xlsx" "$OUT/$table.xlsx"; done
    fi
}
