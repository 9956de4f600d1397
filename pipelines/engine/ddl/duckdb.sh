# shellcheck shell=bash disable=SC2154
# Views for DuckDB, over the table that tasks/ddl.sh has read. They see new days by themselves.

literal() {
    local text=${1//\'/\'\'} code character
    for code in 9 10 13; do
        printf -v character %b "\\0$((code / 8))$((code % 8))"
        text=${text//"$character"/"' || chr($code) || '"}
    done
    text="'$text'"
    text=${text#"'' || "}
    printf %s "${text%" || ''"}"
}

quoted() {
    printf '"%s"' "${1//\"/\"\"}"
}

define_table() {
    local i key column values=() columns=() files null='\N'
    if ((${#parts[@]} == 0)); then
        printf -- '-- %s is not built.\n\n' "$table"
        return
    fi
    [[ ${parts[*]} != *.lzo* ]] || fail "DuckDB cannot read $table, which is stored with COMPRESS=lzo: export it"
    files=${folder//[/[[]} # DuckDB reads the path as a glob
    files=${files//\*/[*]}
    files=${files//\?/[?]}
    for i in "${!names[@]}"; do
        column=$(quoted "${names[i]}")
        columns+=("$(literal "${names[i]}"): '$(sql_type "${types[i]}")'")
        if is_text "${types[i]}"; then
            values+=("${unescape/@/"$column"} AS $column")
        else
            values+=("$column")
        fi
    done
    # In a table of one column an empty line is a value, which DuckDB passes over unless it is NULL.
    if ((${#names[@]} == 1)) && is_text "${types[0]}"; then
        values=("${unescape/@/"nullif(coalesce($column, ''), '$null')"} AS $column")
        null=
    fi
    for key in "${keys[@]}"; do
        values+=("$(quoted "$key")")
        files+="/$key=*"
    done
    files=$(literal "$files/part*.tsv")
    cat <<SQL
CREATE OR REPLACE VIEW $table AS SELECT
    $(joined $',\n    ' "${values[@]}")
FROM read_csv($files,
    columns = {$(joined ', ' "${columns[@]}")},
    header = true, delim = '\t', quote = '', escape = '', nullstr = '$null', auto_detect = false,
    max_line_size = 16777217, hive_partitioning = true, hive_types_autocast = false);
COMMENT ON VIEW $table IS $(literal "${about//[$'\t\r']/ }");
SQL
    for i in "${!names[@]}"; do
        echo "COMMENT ON COLUMN $table.$(quoted "${names[i]}") IS $(literal "${abouts[i]//[$'\t\r']/ }");"
    done
    if has_latest; then # by its files, since the last day may have no rows
        echo "CREATE OR REPLACE VIEW ${table}_latest AS FROM $table WHERE $(quoted "${keys[0]}") ="
        echo "    (SELECT max(regexp_extract(file, '=([^=/]*)/[^/]*\$', 1)) FROM glob($files));"
    fi
    echo
}
