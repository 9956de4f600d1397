# shellcheck shell=bash
# For the scripts that print the report's tables. Whatever they print leaves the warehouse.
source engine/rounding.sh

# So that it cannot be taken for markup.
as_text() {
    sed 's/&/\&amp;/g; s/</\&lt;/g'
}

# embed NAME[/KEY]: standard input, a table stream. A key is a day, or a period FIRST..LAST.
embed() {
    printf '<template id="table/%s">' "$1"
    as_text
    printf '</template>\n'
}

# embed_days NAME DAY...: a table NAME/DAY for each day. The first column of standard input is the
# day of each row, and is left out.
embed_days() {
    tsv-sort --by day | as_text | awk -F '\t' -v name="$1" -v keys="${*:2}" '
        function begin(key) { printf "<template id=\"table/%s/%s\">%s\n", name, key, header; seen[key] }
        function end() { print "</template>" }
        { key = $1; sub(/^[^\t]*\t/, "") }
        NR == 1 { header = $0; next }
        !(key in seen) { if (NR > 2) end(); begin(key) }
        { print }
        END {
            if (NR > 1) end()
            for (i = split(keys, all, " "); i; i--)
                if (!(all[i] in seen)) { begin(all[i]); end() }
        }'
}

# The holidays of the years of FROM to TO, in the columns first, last and name.
holiday_names() {
    local year
    printf 'first\tlast\tname\n'
    for year in $(seq "${FROM%%-*}" "${TO%%-*}"); do
        # dims/report/tables.sh says what the calendar lacks.
        dimgen holidays --omit-header --year "$year" ${HOLIDAYS_FILE:+--holidays "$HOLIDAYS_FILE"} 2>/dev/null
    done | sort -u
}

# FROM to TO and the holidays within, in the columns first, last and period, which is FIRST..LAST.
named_periods() {
    { holiday_names && printf '%s\t%s\t\n' "$FROM" "$TO"; } | tsv-where --not-before "first:$FROM" --not-after "last:$TO" \
        --then groupcount --by first,last --keys-only --then tsv-map --calc "period=concat(first, '..', last)"
}

# large_sums COUNTS FILE: for a figure of hide_days, the column large_sums lists each COUNT/PERIOD that a bulletin
# would show, though its days were rounded down to a small sum.
large_sums() {
    local options=() sums
    each_column "$1" --sum %=% --sum exact_%=exact_%
    sums=("${options[@]}") options=()
    each_column "$1" ", if($(is_small %) AND NOT $(is_small "$(size_of %)"), concat('%/', period), NULL)"
    named_periods | join-dim --dim - --cross --test 'cast(day as string) BETWEEN first AND last' "$2" \
        --then groupcount --by figure,period "${sums[@]}" --then tsv-map --calc "large=concat_ws(' '${options[*]})" \
        --then tsv-where --is-not large: --then groupcount --by figure --collect-list large_sums=large
}

# hide_days KEYS COUNTS [PEOPLE [ALL_PEOPLE]]: hide_small, for figures that the page sums over the days that
# the reader chooses. KEYS tell the figures apart. Where one is large over all days, and so is ALL_PEOPLE, its
# hidden days go into such sums as COUNT_addend. Subtracting two periods would give their rounded values anyway.
hide_days() {
    local rows options=()
    [[ $SUPPRESS == 1 && $FROM != "$TO" ]] || { hide_small "${@:2}"; return; }
    rows=$(mktemp -p "${scratch:?}")
    tsv-map --calc "figure=concat_ws('|', $1)" >"$rows"
    large_sums "$2" "$rows" >"$rows.large"
    each_column "$2" --sum whole_%=% --sum exact_whole_%=exact_%
    groupcount --by figure "${options[@]}" "$rows" --then join-dim --left --dim "$rows.large" --key figure >"$rows.sums"
    options=()
    each_column "$2" --calc "whole_%=$(size_of whole_%)" \
        --calc "%_addend=if(exact_% > 0 AND $(is_small %) AND NOT $(is_small whole_% "${4-}"), %, NULL)" --drop whole_%,exact_whole_%
    join-dim --dim "$rows.sums" --key figure "$rows" | tsv-map "${options[@]}" --drop figure | hide_small "${@:2}"
}

# built TABLE[/KEY]: whether it is; if so, it lies in $folder.
built() {
    folder=$(pipehouse ask path "$1") || exit
    [ -d "$folder" ]
}

# built_days TABLE DAY...: sets days to those of them that are built, and chosen to those from FROM on.
built_days() {
    local day keys
    keys=$(pipehouse ask keys "$1") || exit
    days=() chosen=()
    for day in "${@:2}"; do
        [[ $keys == *"$day"* ]] || continue
        days+=("$day")
        [[ $day < $FROM ]] || chosen+=("$day")
    done
}

# disclosed TABLE/KEY [FILTER...]: that partition as it may leave the warehouse, if it is built.
disclosed() {
    built "$1" || return 0
    bash engine/disclose.sh "$1" | if (($# > 1)); then "${@:2}"; else cat; fi | embed "$1"
}
