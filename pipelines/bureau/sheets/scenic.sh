#!/usr/bin/env bash
# SCRATCH: the visitors of each scenic area, on the period's days for which the areas are built.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/counts.sh
source bureau/periods.sh
scratch=$1
parts=from_city,from_province,from_outside,from_unknown

# find_areas PERIOD: sets days to those of its days that have whole areas, and present to all that have any.
find_areas() {
    local day lacking=()
    title=$(<"$scratch/$1/title") first=$(<"$scratch/$1/first") last=$(<"$scratch/$1/last")
    days=() present=() left_out=()
    read_standings "$first" "$last" ads_scenic_d ads_scenic_period_d
    for day in $(FROM=$first TO=$last pipehouse ask days); do
        ! is_built "ads_scenic_d/$day" || present+=("$day")
    done
    while read -r day; do
        if ! is_built "ads_scenic_d/$day"; then
            lacking+=("$day")
        elif [ "${standing[ads_scenic_d/$day]}" = incomplete ]; then
            left_out+=("$day")
        else
            days+=("$day")
        fi
    done <"$scratch/$1/days"
    ((${#days[@]})) || days=("${left_out[@]}") left_out=() is_whole=''
    ((${#days[@]})) || return 0
    ((${#lacking[@]} == 0)) || doubt incomplete scenic_missing "$(spans "${lacking[@]}")"
    note_standing incomplete left_out ads_scenic_d "${left_out[@]}"
    note_standing incomplete not_whole ads_scenic_d "${days[@]}"
    note_standing 'out of date' stale ads_scenic_d "${days[@]}"
}

# The different people of each area and home county. There are no rows if they are not known.
write_people() {
    local day folders=() pruned=() kept
    kept=$(pipehouse ask keys dws_scenic_visitor_d)
    for day in "${present[@]}"; do
        if [[ $kept == *"$day"* ]]; then folders+=("$(pipehouse ask intact "dws_scenic_visitor_d/$day")"); else pruned+=("$day"); fi
    done
    if ((${#pruned[@]} == 0)); then
        bash scenic/people.sh "${folders[@]}" >"$scratch/scenic-homes"
    elif ! kept_people ads_scenic_period_d >"$scratch/scenic-homes"; then
        [ "$1" = against ] || note scenic_pruned "$title" "$(spans "${pruned[@]}")"
        bash scenic/people.sh </dev/null >"$scratch/scenic-homes"
    fi
    weigh "$scratch/weights" visitors,visitor_days <"$scratch/scenic-homes" | sum_weighed scenic_id visitors,visitor_days |
        tsv-map --rename all_visitor_days=visitor_days --const "day=$(period_cell "${present[@]}")" |
        round_cells scenic_id visitors | tsv-map --drop day >"$scratch/scenic-people"
}

# areas PERIOD: the rows of the days that were found last. hidden is not NULL if any figure is.
areas() {
    local options=() estimate=()
    each_column "visitor_days,$parts" --sum exact_%=exact_%
    [ -z "$WEIGHTS_FILE" ] || estimate=(--calc 'estimated_visitor_days=estimated_visitor_days * exact_visitor_days / all_visitor_days')
    write_people "$1"
    days_of ads_scenic_d "${days[@]}" |
        tsv-map --calc 'minutes=visitors * mean_minutes' \
            --rename visitor_days=visitors,from_city=city,from_province=province,from_outside=outside,from_unknown=unknown |
        round_cells scenic_id "visitor_days,$parts" | sum_by scenic_id "visitor_days,minutes,$parts" "${options[@]}" |
        join-dim --left --dim "$scratch/scenic-people" --key scenic_id |
        tsv-map --calc 'visitors=if(exact_visitor_days = 0, 0, visitors)' --calc 'exact_visitors=if(exact_visitor_days = 0, 0, exact_visitors)' \
            --calc 'people=coalesce(visitors, visitor_days)' --calc 'mean_minutes=round(minutes / exact_visitor_days)' "${estimate[@]}" |
        settle_estimates visitors,visitor_days | hide_small "visitors,visitor_days,$parts" people |
        tsv-map --const "days=${#days[@]}" --calc "mean_minutes=if(visitor_days IS NULL, NULL, mean_minutes)" \
            --calc "hidden=$(hidden_among "visitor_days,$parts")"
}

is_whole=1
find_areas this
if ((${#days[@]} == 0)); then
    word no_scenic >>"$scratch/notes" && echo >>"$scratch/notes"
    printf 'scenic_id\tname\tvisitors\tvisitor_days\n'
    exit
fi

# An area has the name of its last day.
days_of ads_scenic_d "${days[@]}" | tsv-map --keep scenic_id,name >"$scratch/scenic-names"
areas this | join-dim --dim "$scratch/scenic-names" --key scenic_id --duplicates last >"$scratch/scenic"

columns=scenic_id,name,visitors,visitor_days,mean_minutes,$parts,days options=() days=()
[ -z "$WEIGHTS_FILE" ] || columns+=,estimated_visitors,estimated_visitor_days

# The areas do not know by which hour a visitor had come, so today so far is not compared.
[[ ! -d $scratch/against || -f $scratch/so-far ]] || find_areas against
if [[ ${#days[@]} != 0 && $is_whole ]]; then
    areas against >"$scratch/scenic-against"
    join-dim --left --dim "$scratch/scenic-against" --key scenic_id \
        --take against_visitor_days=visitor_days,against_days=days,against_hidden=hidden "$scratch/scenic" >"$scratch/compared"
    mv -- "$scratch/compared" "$scratch/scenic"
    columns+=,against_visitor_days,against_days,change_visitor_days
    options+=(--calc "change_visitor_days=$(change_of visitor_days)" --calc 'hidden=coalesce(hidden, against_hidden)')
fi

tsv-map --calc 'size=coalesce(visitor_days, 0)' "$scratch/scenic" |
    tsv-sort --by size:num:desc,scenic_id |
    tsv-map "${options[@]}" --const "doubt=$(doubts_in 3)" --calc "remark=$(remark 'hidden IS NOT NULL')" --keep "$columns,remark"
