# shellcheck shell=bash disable=SC2154
# DDL that both Hive and Spark take, for the table that tasks/ddl.sh has read.

# The shells of both would act on a semicolon or a dollar sign, even in quotes.
literal() {
    local text=${1//\\/\\\\} pair
    for pair in "'\\'" ';\073' '$\044' $'\t\\t' $'\n\\n' $'\r\\r'; do
        text=${text//"${pair:0:1}"/"${pair:1}"}
    done
    printf "'%s'" "$text"
}

quoted() {
    # shellcheck disable=SC2016
    printf '`%s`' "${1//\`/\`\`}"
}

lines() {
    joined $',\n    ' "$@"
}

LZO_FORMAT="INPUTFORMAT 'com.hadoop.mapred.DeprecatedLzoTextInputFormat'
    OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'"

# partition_of PART: sets clause to the PARTITION clause of its folder, if that is one.
partition_of() {
    local step steps value pairs=()
    [[ ${1%/*} =~ ^([^/=]+=[^/]+/?)+$ ]] || return
    IFS=/ read -ra steps <<<"${1%/*}"
    for step in "${steps[@]}"; do
        folder_value "$step" || true
        if [[ $value =~ ^[0-9-]+$ ]]; then value="'$value'"; else value=$(literal "$value"); fi
        pairs+=(", \`${step%%=*}\`=$value")
    done
    printf -v clause %s "${pairs[@]}"
    clause="PARTITION (${clause#, })"
}

add_partitions() {
    local part clause clauses=()
    for part in "${parts[@]}"; do
        ! partition_of "$part" || clauses+=("$clause")
    done
    ((${#clauses[@]} == 0)) || printf 'ALTER TABLE %s ADD IF NOT EXISTS\n    %s;\n' "$1" "$(joined $'\n    ' "${clauses[@]}")"
}

# hadoop-lzo skips plain files, and the plain format reads an index as rows. So where a table has
# both kinds of partition, each is given its own format.
set_formats() {
    local part clause format
    [ "$DIALECT" != spark ] ||
        fail "Spark cannot be told that only some days of $table are packed with lzo: build all with one COMPRESS and FORCE=1, or export it"
    for part in "${parts[@]}"; do
        format=TEXTFILE
        [[ $part != *.lzo ]] || format="$LZO_FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe'"
        ! partition_of "$part" || echo "ALTER TABLE $1 $clause SET FILEFORMAT $format;"
    done
}

# create_table NAME STORAGE TYPE...
create_table() {
    local i columns=() storage=$2 type=("${@:3}")
    for i in "${!names[@]}"; do
        columns+=("$(quoted "${names[i]}") ${type[i]:-STRING} COMMENT ${comments[i]}")
    done
    printf 'CREATE EXTERNAL TABLE IF NOT EXISTS %s (\n    %s)\n' "$1" "$(lines "${columns[@]}")"
    [[ $storage != USING* ]] || echo "$storage" # Spark wants this before the comment
    echo "COMMENT $(literal "$about")"
    ((${#keys[@]} == 0)) || echo "PARTITIONED BY ($(joined ', ' "${quoted_keys[@]/%/ STRING}"))"
    [[ $storage == USING* ]] || echo "$storage"
    echo "LOCATION $(literal "file:$folder");"
    add_partitions "$1"
}

# Hive's text format unpacks zstd only with Hadoop's native library, which Spark comes without.
# Spark's own needs none. It gives whole lines, since its CSV would drop blank rows.
reads_lines() {
    [[ $DIALECT == spark && ${parts[*]} != *.lzo* && (${parts[*]} == *.zst* || $PACK_DAYS) ]]
}

create_table_of_lines() {
    local names=(value) comments=("'A row, or a header'")
    create_table "$1" 'USING TEXT'
}

# fields_of TABLE: a subquery that gives the columns of a table of lines.
fields_of() {
    local i fields=()
    for i in "${!names[@]}"; do
        fields+=("nullif(try_element_at(split(value, '\\t'), $((i + 1))), '\\\\N') AS $(quoted "${names[i]}")")
    done
    echo "(SELECT $(lines "${fields[@]}" "${quoted_keys[@]}") FROM $1) fields"
}

# Neither engine knows the stream's escapes, and Spark cannot be told to skip a header.
create_view() {
    local i column name labels=() values=() is_header=() from=$1
    for i in "${!names[@]}"; do
        column=$(quoted "${names[i]}") name=$(literal "${names[i]}")
        labels+=("$column COMMENT ${comments[i]}")
        is_header+=("$column <=> $name")
        if is_text "${types[i]}"; then
            values+=("${unescape/@/"$column"} AS $column")
        else
            values+=("CAST(nullif($column, $name) AS $(sql_type "${types[i]}")) AS $column")
        fi
    done
    if ((${#names[@]} == 1)) && is_text "${types[0]}"; then # a row may well be the same as the header
        from="(SELECT *, row_number() OVER (PARTITION BY $(joined ', ' "${quoted_keys[@]}" "$column") ORDER BY $column) AS nth"
        from+=" FROM $1) numbered"
        is_header+=('nth = 1')
    fi
    printf 'CREATE OR REPLACE VIEW %s (\n    %s)\nCOMMENT %s\nAS SELECT\n    %s\nFROM %s\nWHERE NOT (%s);\n' \
        "$table" "$(lines "${labels[@]}" "${quoted_keys[@]}")" "$(literal "$about")" \
        "$(lines "${values[@]}" "${quoted_keys[@]}")" "$from" "$(joined ' AND ' "${is_header[@]}")"
}

define_stored() {
    local input=TEXTFILE
    if reads_lines; then
        create_table_of_lines "${table}_lines"
        create_view "$(fields_of "${table}_lines")"
        return
    fi
    [[ ${parts[*]} != *.lzo* ]] || input=$LZO_FORMAT
    create_table "${table}_text" "$delimited '\\t'"$'\n'"STORED AS $input"
    [[ $input == TEXTFILE || "${parts[*]} " != *.tsv@(|.zst)' '* ]] || set_formats "${table}_text"
    create_view "${table}_text"
}

define_table() {
    local text type comments=() quoted_keys=() sql_types=()
    local delimited='ROW FORMAT DELIMITED FIELDS TERMINATED BY'
    for text in "${abouts[@]}"; do comments+=("$(literal "$text")"); done
    for text in "${keys[@]}"; do quoted_keys+=("$(quoted "$text")"); done
    [ -z "$FORMAT" ] || for type in "${types[@]}"; do sql_types+=("$(sql_type "$type")"); done
    case $FORMAT:$DIALECT in
    :*) define_stored ;;
    hive:*) create_table "$table" "$delimited '\\001'"$'\n'"STORED AS TEXTFILE" "${sql_types[@]}" ;;
    # Spark's TIMESTAMP would take Parquet's local times for UTC.
    parquet:spark) create_table "$table" 'USING PARQUET' "${sql_types[@]/TIMESTAMP/TIMESTAMP_NTZ}" ;;
    *) create_table "$table" "STORED AS ${FORMAT^^}" "${sql_types[@]}" ;;
    esac
    if has_latest && ((${#parts[@]})); then
        text=${parts[-1]%/*}
        echo "CREATE OR REPLACE VIEW ${table}_latest AS SELECT * FROM $table WHERE ${quoted_keys[0]} = $(literal "${text#*=}");"
    fi
    echo
}
