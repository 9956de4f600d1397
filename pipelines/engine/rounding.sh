# shellcheck shell=bash
# Counts of people as they may leave the warehouse. A cell is a day and a place: tsv-suppress rounds
# its counts alike in every output that names it so. COUNTS and KEYS are columns, with commas between.

# each_column COUNTS WORD...: adds the words to the array `options` once for each count, which % stands for.
each_column() {
    local column word
    for column in ${1//,/ }; do
        for word in "${@:2}"; do options+=("${word//%/$column}"); done
    done
}

# sum_by KEYS COUNTS [OPTION...]: a filter that sums the counts under their own names.
sum_by() {
    local options=()
    each_column "$2" --sum %=%
    groupcount --by "$1" "${options[@]}" "${@:3}"
}

# days_of TABLE DAY...: those partitions as one table, with the column day.
days_of() {
    local day folder header=()
    for day in "${@:2}"; do
        folder=$(pipehouse ask intact "$1/$day") || return
        tsv-map --const "day=$day" "${header[@]}" "$folder" || return
        header=(--omit-header)
    done
}

# round_cells PLACE COUNTS: a filter for rows with the column day. It rounds each count and hides
# none, so that days can be summed. The count as it was goes on as exact_COUNT.
round_cells() {
    local secret options=()
    each_column "$2" --calc exact_%=%
    [ "$SUPPRESS" = 1 ] || { tsv-map "${options[@]}"; return; }
    secret=$(pipehouse ask secret) || return
    tsv-map "${options[@]}" | tsv-suppress --secret "$secret" --scope '' --key "day,$1" --count "$2" --up-to 0 |
        tsv-map --drop hidden
}

# period_cell DAY...: the day of a cell of different people. All longer periods are one, so that no
# choice of days gives the same number another rounding.
period_cell() {
    if (($# == 1)); then echo "$1"; else echo period; fi
}

# is_small NUMBER [PEOPLE]: an expression that is true if either of those rounded numbers is too small to be shown.
is_small() {
    if [ "$SUPPRESS" = 1 ]; then echo "($1 <= $SUPPRESS_UP_TO${2:+ OR $2 <= $SUPPRESS_UP_TO})"; else echo FALSE; fi
}

# size_of COUNT: an expression for what is_small should judge, of a count that has its exact_COUNT beside it.
# A large sum whose days all happened to be rounded down is not small.
size_of() {
    echo "greatest($1, exact_$1 - 5)"
}

# is_hidden COUNT [PEOPLE]: is_small, for such a count. Zero is not hidden.
is_hidden() {
    echo "exact_$1 > 0 AND $(is_small "$(size_of "$1")" "${2-}")"
}

# hide_small COUNTS [PEOPLE]: a filter for what round_cells wrote, or sums of that. It hides the counts
# that are small, or have few people behind them, and takes the exact ones away. Zero stays zero.
hide_small() {
    local options=()
    each_column "$1" --calc "%=if($(is_hidden % "${2-}"), NULL, %)" --drop exact_%
    tsv-map "${options[@]}"
}

# hidden_among COLUMNS: an expression for the column hidden, as tsv-suppress writes it.
hidden_among() {
    local options=()
    each_column "$1" ", if(% IS NULL, '%', NULL)"
    echo "nullif(concat_ws(','${options[*]}), '')"
}

# coarse MEAN: an expression for a mean of hours. Finer, it would tell the exact count that it was divided by.
coarse() {
    echo "round($1, $((SUPPRESS ? 1 : 2)))"
}

# What an output says of its counts.
rounding_sentence() {
    echo "counts are rounded to 5 and may not add up; those up to $SUPPRESS_UP_TO, or of so few people, are hidden"
}

# print_figures FILE: as a task's result.
print_figures() {
    if [ -t 1 ]; then tsv-export --to table "$1"; else cat -- "$1"; fi
    [ "$SUPPRESS" = 0 ] || say "$(rounding_sentence)"
}
