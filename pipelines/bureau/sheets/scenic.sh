#!/usr/bin/env bash
# SCRATCH: the visitors of each scenic area, on the period's days for which the areas are built.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/words.sh
source bureau/counts.sh
source bureau/days.sh
scratch=$1
parts=from_city,from_province,from_outside,from_unknown
built=$(pipehouse ask keys ads_scenic_d)
kept=$(pipehouse ask keys dws_scenic_visitor_d)

# find_folders PERIOD: sets days and details, and the days that lack either.
find_folders() {
    local day
    days=() details=() lacking=() pruned=()
    while read -r day; do
        if [[ $built != *"$day"* ]]; then
            lacking+=("$day")
            continue
        fi
        days+=("$day")
        if [[ $kept == *"$day"* ]]; then details+=("$(pipehouse ask intact "dws_scenic_visitor_d/$day")"); else pruned+=("$day"); fi
    done <"$scratch/$1/days"
}

# Different people, and the estimates, which need their homes. Without the detail there are no rows.
people() {
    if ((${#pruned[@]})); then
        printf 'scenic_id\thome_county_id\tvisitors\tvisitor_days\n'
    else
        groupcount --by scenic_id,mdn --count visitor_days --greatest home_county_id=home_county_id "${details[@]}" |
            tsv-map --const visitors=1
    fi | weigh "$scratch/weights" visitors,visitor_days | sum_weighed scenic_id visitors,visitor_days |
        tsv-map --drop visitor_days --const "day=$(period_cell "${days[@]}")" |
        round_cells scenic_id visitors | tsv-map --drop day
}

# The rows of the days that were found last. hidden is not NULL if any figure is.
areas() {
    local options=()
    each_column "visitor_days,$parts" --sum exact_%=exact_%
    people >"$scratch/scenic-people"
    days_of ads_scenic_d "${days[@]}" |
        tsv-map --calc 'minutes=visitors * mean_minutes' \
            --rename visitor_days=visitors,from_city=city,from_province=province,from_outside=outside,from_unknown=unknown |
        round_cells scenic_id "visitor_days,$parts" | sum_by scenic_id "visitor_days,minutes,$parts" "${options[@]}" |
        join-dim --left --dim "$scratch/scenic-people" --key scenic_id |
        tsv-map --calc 'visitors=if(exact_visitor_days = 0, 0, visitors)' --calc 'exact_visitors=if(exact_visitor_days = 0, 0, exact_visitors)' \
            --calc 'people=coalesce(visitors, visitor_days)' --calc 'mean_minutes=round(minutes / exact_visitor_days)' |
        settle_estimates visitors,visitor_days | hide_small "visitors,visitor_days,$parts" people |
        tsv-map --const "days=${#days[@]}" --calc "mean_minutes=if(visitor_days IS NULL, NULL, mean_minutes)" \
            --calc "hidden=$(hidden_among "visitor_days,$parts")"
}

find_folders this
title=$(<"$scratch/this/title")
if ((${#days[@]} == 0)); then
    word no_scenic >>"$scratch/notes" && echo >>"$scratch/notes"
    printf 'scenic_id\tname\tvisitors\tvisitor_days\n'
    exit
fi
((${#lacking[@]} == 0)) || note scenic_missing "$title" "$(spans "${lacking[@]}")"
((${#pruned[@]} == 0)) || note scenic_pruned "$title" "$(spans "${pruned[@]}")"

# An area has the name of its last day.
days_of ads_scenic_d "${days[@]}" | tsv-map --keep scenic_id,name >"$scratch/scenic-names"
areas | join-dim --dim "$scratch/scenic-names" --key scenic_id --duplicates last >"$scratch/scenic"

columns=scenic_id,name,visitors,visitor_days,mean_minutes,$parts,days
options=()
[ -z "$WEIGHTS_FILE" ] || columns+=,estimated_visitors,estimated_visitor_days

days=()
[ ! -d "$scratch/against" ] || find_folders against
if ((${#days[@]})); then
    ((${#lacking[@]} == 0)) || note scenic_missing "$(<"$scratch/against/title")" "$(spans "${lacking[@]}")"
    areas >"$scratch/scenic-against"
    join-dim --left --dim "$scratch/scenic-against" --key scenic_id \
        --take against_visitor_days=visitor_days,against_days=days,against_hidden=hidden "$scratch/scenic" >"$scratch/compared"
    mv -- "$scratch/compared" "$scratch/scenic"
    columns+=,against_visitor_days,against_days,change_visitor_days
    options+=(--calc "change_visitor_days=$(change_of visitor_days)" --calc 'hidden=coalesce(hidden, against_hidden)')
fi

tsv-map --calc 'size=coalesce(visitor_days, 0)' "$scratch/scenic" |
    tsv-sort --by size:num:desc,scenic_id |
    tsv-map "${options[@]}" --calc "remark=if(hidden IS NULL, NULL, '$(word hidden)')" --keep "$columns,remark"
