#!/usr/bin/env bash
# Print table definitions for Hive and Spark, or with DIALECT=duckdb views for DuckDB.
# They are of the warehouse or, given a FORMAT, of what was exported to OUT.
set -euo pipefail
source engine/messages.sh
source engine/columns.sh
source engine/hive.sh
if [ "$DIALECT" = duckdb ]; then source engine/ddl/duckdb.sh; else source engine/ddl/hive.sh; fi

[[ ! $FORMAT =~ xlsx|postgres|mysql ]] || misuse "an export with FORMAT=$FORMAT needs no DDL"
[[ -z $FORMAT || $OUT ]] || misuse 'with FORMAT, ddl describes an export: give its folder as OUT'
[[ $FORMAT != csv ]] || misuse 'a csv export is for spreadsheets, and has no DDL'
[[ -z $FORMAT || $DIALECT != duckdb ]] || misuse 'DuckDB needs no DDL for an export: it has read_parquet'

sql_type() {
    case $1 in
    integer*) echo BIGINT ;;
    decimal*) echo "DECIMAL(38,${1#*(}" ;;
    double) echo DOUBLE ;;
    boolean) echo BOOLEAN ;;
    date) echo DATE ;;
    time) echo TIMESTAMP ;;
    *) echo STRING ;;
    esac
}

# Undoes the escapes of a table stream. A backslash is held as itself and a newline, which no stored
# field has, so that it cannot begin another escape.
unescaped() {
    local sql=$1 step
    for step in $'\\\\ \\\n' $'\\t \t' $'\\r \r' $'\\n \n' $'\\\n \\'; do
        sql="replace($sql, $(literal "${step% *}"), $(literal "${step#* }"))"
    done
    echo "$sql"
}

# True if the table also gets a view of its last day.
has_latest() {
    ((${#keys[@]} == 1)) && [[ -z $hive && ($latest || $table == ads_*) ]]
}

# An export has one more column if its small counts were hidden.
note_hidden_column() {
    local header
    header=$(bash engine/disclose.sh "$table/$(pipehouse ask keys "$table" | tail -n 1)" | sed -n 1p)
    [[ $header != *$'\t'hidden ]] || append_hidden_column
}

# Loaded files are described as their own table declares them.
define_hive_table() {
    local fault="$table cannot be read in place by $DIALECT, because of its loaded files, locations or changed columns: export it"
    if [ "$hive_files" = parts ]; then
        parts=("${hive_parts[@]}")
        define_table
    elif [[ $hive_files == loaded && $DIALECT != duckdb ]]; then
        pipehouse ask hive-ddl "$table"
    elif [ "$TABLE" ]; then
        fail "$fault"
    else
        printf -- '-- %s.\n\n' "$fault"
    fi
}

if [ "$TABLE" ]; then
    IFS=, read -ra tables <<<"$TABLE"
    for table in "${tables[@]}"; do read_schema "$table"; done
else
    mapfile -t tables < <({ basename -s .schema -- */*.schema | grep -v ^ods_ && pipehouse ask hive-tables; } | sort -u)
fi

unescape=$(unescaped @)
for table in "${tables[@]}"; do
    read_schema "$table"
    if [ "$FORMAT" ]; then folder=$OUT/$table; else folder=${hive:-$(pipehouse ask path "$table")}; fi
    parts=()
    [ ! -d "$folder" ] || mapfile -t parts < <(find -H "$folder" -name 'part-00000.*' ! -name '*.index' -printf '%P\n' | sort)
    if [[ $FORMAT ]]; then
        [[ ${parts[0]-} ]] || continue
        [[ ${parts[0]} == *."${FORMAT/hive/txt}" ]] || fail "$folder was not exported with FORMAT=$FORMAT"
        ! is_rounded || note_hidden_column
    fi
    [[ $table != *.* ]] || echo "CREATE SCHEMA IF NOT EXISTS $(quoted "${table%.*}");"
    if [[ $hive && -z $FORMAT ]]; then define_hive_table; else define_table; fi
    defined=1
done
[ "${defined-}" ] || fail "nothing has been exported to $OUT"
