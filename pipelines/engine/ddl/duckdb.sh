# shellcheck shell=bash disable=SC2154
# Views for DuckDB, over the table that tasks/ddl.sh has read. They see new days by themselves,
# and DuckDB unpacks each file whose name ends in .zst.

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

# Days that were retired before a schema changed keep their old header, so columns are read by name.
# The keys are cut from the path here, since DuckDB would also take key=value folders above the table.
define_table() {
    local i key depth column values=() lacking=() files path=filename null='\N'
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
        lacking+=("NULL::STRING AS $column")
        if is_text "${types[i]}"; then
            values+=("${unescape/@/"$column"} AS $column")
        else
            values+=("$column::$(sql_type "${types[i]}") AS $column")
        fi
    done
    # In a table of one column an empty line is a value, which DuckDB passes over unless it is NULL.
    if ((${#names[@]} == 1)) && is_text "${types[0]}"; then
        values=("${unescape/@/"nullif(coalesce($column, ''), '$null')"} AS $column")
        null=
    fi
    # Only under its usual name does a test of the path save DuckDB from reading the other days.
    [[ " ${names[*],,} ${keys[*],,} " != *' filename '* ]] || path='part file'
    depth=${#keys[@]}
    for key in "${keys[@]}"; do
        column="split_part(split_part(\"$path\", '/', -$((depth + 1))), '=', 2)"
        [ -z "$hive" ] || column="url_decode(nullif($column, '__HIVE_DEFAULT_PARTITION__'))::$(sql_type "${hive_key_types[$key]}")"
        values+=("$column AS $(quoted "$key")")
        depth=$((depth - 1))
        files+="/$key=*"
    done
    files=$(literal "$files/part*.[tz]s[vt]") # .tsv or .zst; a list of patterns must match them all
    cat <<SQL
CREATE OR REPLACE VIEW $table AS SELECT
    $(joined $',\n    ' "${values[@]}")
FROM (FROM read_csv($files,
        header = true, delim = '\t', quote = '', escape = '', comment = '', skip = 0, nullstr = '$null',
        all_varchar = true, union_by_name = true, max_line_size = 16777217,
        hive_partitioning = false, filename = '$path')
    UNION ALL BY NAME SELECT $(joined ', ' "${lacking[@]}") WHERE false);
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
