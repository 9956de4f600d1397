#!/usr/bin/env bash
# SCRATCH: the bulletin's table. Means, estimates and changes are worked out after the counts are
# hidden, and are hidden with them.
set -euo pipefail
source dims/zones.sh
source bureau/counts.sh
scratch=$1
places=$(estimate_places "$scratch/weights")

# rows_of PERIOD: with a column hides_NAME for each figure, which is above 0 if it is hidden.
rows_of() {
    local count options=()
    for count in "${counts[@]}"; do
        if [[ $count == visitors && ! -f $scratch/$1/details ]]; then
            options+=(--const hides_visitors=0)
        else
            options+=(--calc "hides_$count=if($count IS NULL, 1, 0)")
        fi
        [ -z "$WEIGHTS_FILE" ] ||
            options+=(--calc "estimated_$count=if($count IS NULL, NULL, round(estimated_$count, $places))")
    done
    tsv-where --is "period:$1" --is day:all --test "indicator IN ('total', 'origin')" "$scratch/figures" |
        tsv-map --drop origin --rename origin=value "${options[@]}" --const "days=$(wc -l <"$scratch/$1/days")" \
            --calc 'hides_mean_hours=hides_same_day_trips + hides_overnight_trips' \
            --calc "mean_hours=$mean_hours"
}

columns=level,zone_id,origin,adcode,name hidden='' options=() taken=against_days=days

# add COLUMN [HIDES]: the next column, which is hidden where the expression is above 0.
add() {
    columns+=,$1
    [ -z "${2-}" ] || hidden+=", if($2 > 0, '$1', NULL)"
}

for figure in "${counts[@]}" mean_hours; do
    add "$figure" "hides_$figure"
done
add days
for figure in "${estimates[@]}"; do
    add "$figure" "hides_${figure#estimated_}"
done
if [ -d "$scratch/against" ]; then
    for figure in "${counts[@]}" mean_hours; do
        add "against_$figure" "against_hides_$figure"
        taken+=,against_$figure=$figure,against_hides_$figure=hides_$figure
    done
    add against_days
    for figure in "${estimates[@]}"; do
        add "against_$figure" "against_hides_${figure#estimated_}"
        taken+=,against_$figure=$figure
    done
    for count in "${counts[@]}"; do
        options+=(--calc "change_$count=$(change_of "$count")")
    done
    options+=(--calc 'change_mean_hours=round(100 * mean_hours / against_mean_hours - 100, 1)')
    for figure in "${counts[@]}" mean_hours; do
        add "change_$figure" "hides_$figure + against_hides_$figure"
    done
fi
if [ "$SUPPRESS" = 1 ]; then
    options+=(--calc "hidden=nullif(concat_ws(','$hidden), '')")
    add hidden
fi

compare() {
    [ -d "$scratch/against" ] || exec cat
    rows_of against >"$scratch/against/rows"
    join-dim --dim "$scratch/against/rows" --key level,zone_id,origin --take "$taken"
}

rows_of this | compare | name_zones zone_id |
    tsv-map --calc "level_order=instr('province city county', level)" \
        --calc "origin_order=instr('all city province outside unknown', origin)" |
    tsv-sort --by level_order:num,zone_id,origin_order:num |
    tsv-map "${options[@]}" --keep "$columns"
