# shellcheck shell=bash disable=SC2154
# A script that replaces the tables' partitions in a database, in one transaction. It is finished
# before any of it is printed. The file of each dialect has these functions:
#   quoted NAME, literal TEXT, sql_type TYPE
#   create_table TABLE              if it is not there; see describe_columns
#   add_column TABLE NAME           of text, if it is not there
#   replace_rows TABLE CONDITION    what must come before the new rows
#   print_script TABLES ROWS        puts the files of those statements together

if [ "$format" = postgres ]; then source engine/export/postgres.sh; else source engine/export/mysql.sh; fi

# Asked with SUPPRESS=1, so that a table first made with SUPPRESS=0 can take later exports too.
has_hidden_column() {
    local header
    header=$(SUPPRESS=1 bash engine/disclose.sh "${chosen[-1]}" 2>/dev/null | head -n 1) || true
    [[ $header == *$'\t'hidden && " ${names[*]} " != *' hidden '* ]]
}

# Widens names, types and abouts to the columns of the database's table.
describe_columns() {
    local key key_types=() key_abouts=()
    if has_hidden_column; then append_hidden_column; fi
    for key in "${keys[@]}"; do
        key_types+=("$(key_type "$key")") key_abouts+=('The partition')
    done
    names=("${keys[@]}" "${names[@]}")
    types=("${key_types[@]}" "${types[@]}")
    abouts=("${key_abouts[@]}" "${abouts[@]}")
}

# listed FUNCTION WORD...: what the function makes of each word, as a list in brackets.
listed() {
    local word made=()
    for word in "${@:2}"; do made+=("$("$1" "$word")"); done
    printf '(%s)' "$(joined ', ' "${made[@]}")"
}

# The condition that the rows of the chosen partitions meet. Days with the same hours share a term,
# since PostgreSQL runs out of stack on a long list of pairs. Keys hold only digits and hyphens.
in_chosen_partitions() {
    local place day hours term terms=()
    local -A hours_of=() days_with=()
    if ((${#keys[@]} == 0)); then
        echo TRUE
        return
    elif [ "$hive" ]; then
        in_chosen_hive_partitions
        return
    fi
    for place in "${places[@]}"; do
        key_values "$place"
        hours_of[${values[0]}]+=", '${values[1]-}'"
    done
    for day in $(printf '%s\n' "${!hours_of[@]}" | sort); do days_with[${hours_of[$day]}]+=", '$day'"; done
    for hours in "${!days_with[@]}"; do
        term="$(quoted "${keys[0]}") IN (${days_with[$hours]#, })"
        ((${#keys[@]} == 1)) || term+=" AND $(quoted "${keys[1]}") IN (${hours#, })"
        terms+=("$term")
    done
    joined $'\n    OR ' "${terms[@]}"
}

export_tables() {
    local table
    table=$(printf '%s\n' "${@#*.}" | sort | uniq -d)
    [ -z "$table" ] || misuse "two of the tables are named $table: export them to different databases"
    [[ ${OUT:--} == - ]] || stage_for "$OUT"
    for table in $(printf '%s\n' "$@" | sort); do # so that all scripts lock them in one order
        stack "$table"
        describe_columns
        create_table "${table#*.}" >>"$scratch/tables.sql"
        if has_doubts; then add_column "${table#*.}" "$(standing_column)" >>"$scratch/tables.sql"; fi
        replace_rows "${table#*.}" "$(in_chosen_partitions)" >>"$scratch/rows.sql"
        tsv-union "$scratch/$table" | tsv-export --to "$format" --into "${table#*.}" >>"$scratch/rows.sql" ||
            fail "nothing was exported, since $table could not be"
        rm -r -- "${scratch:?}/$table"
    done
    if [ "$staged" ]; then
        print_script "$scratch/tables.sql" "$scratch/rows.sql" >"$staged/file"
        deliver "$staged/file" "$target"
    else
        print_script "$scratch/tables.sql" "$scratch/rows.sql"
    fi
}
