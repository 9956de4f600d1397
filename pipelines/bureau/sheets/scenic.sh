#!/usr/bin/env bash
# SCRATCH: the visitors of each scenic area, on the period's days for which the areas are built.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/columns.sh
source bureau/words.sh
source bureau/counts.sh
source bureau/days.sh
scratch=$1
origins=(from_city from_province from_outside from_unknown)
parts=$(joined , "${origins[@]}")
built=$(pipehouse ask keys ads_scenic_d)
kept=$(pipehouse ask keys dws_scenic_visitor_d)

# find_folders PERIOD: sets tables and details, and the days that lack either.
find_folders() {
    local day
    tables=() details=() lacking=() pruned=()
    while read -r day; do
        if [[ $built != *"$day"* ]]; then
            lacking+=("$day")
            continue
        fi
        tables+=("$(pipehouse ask intact "ads_scenic_d/$day")")
        if [[ $kept == *"$day"* ]]; then details+=("$(pipehouse ask intact "dws_scenic_visitor_d/$day")"); else pruned+=("$day"); fi
    done <"$scratch/$1/days"
}

# Different people, and the estimates, which need their homes. Without the detail there are no rows.
people() {
    local figures=(visitors)
    [ -z "$WEIGHTS_FILE" ] || figures+=(estimated_visitors estimated_visitor_days)
    if ((${#pruned[@]})); then
        joined $'\t' scenic_id "${figures[@]}" && echo
        return
    fi
    groupcount --by scenic_id,mdn --count visitor_days --greatest home_county_id=home_county_id "${details[@]}" |
        tsv-map --const visitors=1 | bash bureau/weigh.sh "$scratch/weights" visitors visitor_days |
        sum_by scenic_id "${figures[@]}"
}

hide() {
    [ "$SUPPRESS" = 1 ] || exec tsv-map --calc hidden=NULL
    tsv-map --calc 'people=coalesce(visitors, visitor_days)' |
        tsv-suppress --up-to "$SUPPRESS_UP_TO" --key scenic_id --count "visitors,visitor_days,$parts" --people people \
            --row-sum "visitor_days=$parts" --row-sum visitors=visitor_days
}

# The rows of the folders that were found last.
areas() {
    people >"$scratch/scenic-people"
    tsv-map --calc 'minutes=visitors * mean_minutes' \
        --rename visitor_days=visitors,from_city=city,from_province=province,from_outside=outside,from_unknown=unknown "${tables[@]}" |
        sum_by scenic_id visitor_days minutes "${origins[@]}" |
        join-dim --left --dim "$scratch/scenic-people" --key scenic_id |
        tsv-map --calc 'visitors=if(visitor_days = 0, 0, visitors)' --const "days=${#tables[@]}" | hide
}

find_folders this
title=$(<"$scratch/this/title")
if ((${#tables[@]} == 0)); then
    word no_scenic >>"$scratch/notes" && echo >>"$scratch/notes"
    printf 'scenic_id\tname\tvisitors\tvisitor_days\n'
    exit
fi
((${#lacking[@]} == 0)) || note scenic_missing "$title" "$(spans "${lacking[@]}")"
((${#pruned[@]} == 0)) || note scenic_pruned "$title" "$(spans "${pruned[@]}")"

# An area has the name of its last day.
tsv-map --keep scenic_id,name "${tables[@]}" >"$scratch/scenic-names"
areas | join-dim --dim "$scratch/scenic-names" --key scenic_id --duplicates last >"$scratch/scenic"

columns=scenic_id,name,visitors,visitor_days,mean_minutes,$parts,days
options=(--calc 'mean_minutes=round(minutes / visitor_days)')
if [ "$WEIGHTS_FILE" ]; then
    places=$(estimate_places "$scratch/weights")
    for count in visitors visitor_days; do
        columns+=,estimated_$count
        options+=(--calc "estimated_$count=if($count IS NULL, NULL, round(estimated_$count, $places))")
    done
fi

tables=()
[ ! -d "$scratch/against" ] || find_folders against
if ((${#tables[@]})); then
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
