#!/usr/bin/env bash
# SCRATCH: the bulletin's table. Shares and changes are worked out from the counts that are shown.
set -euo pipefail
source bureau/counts.sh
source bureau/days.sh
scratch=$1
figures=$counts,mean_hours
estimated=${WEIGHTS_FILE:+$counts}

# figures_of PERIOD: the rows of both periods, with 0 for what this one has not. For each figure, the column
# hides_NAME is above 0 if it is hidden.
figures_of() {
    local options=(--calc 'visitors=if(people IS NULL, 0, visitors)' --calc 'hides_visitors=if(visitors IS NULL, 1, 0)')
    [ ! -f "$scratch/$1/no-people" ] || options=(--const hides_visitors=0)
    each_column "$daily_counts" --calc '%=if(people IS NULL, 0, %)' --calc 'hides_%=if(% IS NULL, 1, 0)'
    each_column "$estimated" --calc 'estimated_%=if(people IS NULL, %, estimated_%)'
    join-dim --left --dim "$scratch/$1/figures" --key level,zone_id,indicator,value "$scratch/keys" |
        tsv-map "${options[@]}" --rename origin=value --const "days=$(wc -l <"$scratch/$1/days")" \
            --calc 'hides_overnight_share=hides_same_day_trips + hides_overnight_trips' \
            --calc 'overnight_share=round(100 * overnight_trips / (same_day_trips + overnight_trips), 1)'
}

compare() {
    local options=(--take against_days=days)
    [ -d "$scratch/against" ] || exec cat
    each_column "$figures,overnight_share" --take against_%=%,against_hides_%=hides_%
    each_column "$estimated" --take against_estimated_%=estimated_%
    figures_of against >"$scratch/against/rows"
    join-dim --dim "$scratch/against/rows" --key level,zone_id,origin "${options[@]}"
}

columns=level,zone_id,origin,adcode,name hidden='' options=()

# add FIGURES COLUMN HIDES: a column for each figure, which % stands for. It is hidden where HIDES is above 0.
add() {
    local figure
    for figure in ${1//,/ }; do
        columns+=,${2//%/$figure}
        hidden+=", if(${3//%/$figure} > 0, '${2//%/$figure}', NULL)"
    done
}

add "$figures" % hides_%
columns+=,days
add "$estimated" estimated_% hides_%
if [ -d "$scratch/against" ]; then
    add "$figures" against_% against_hides_%
    columns+=,against_days
    add "$estimated" against_estimated_% against_hides_%
    add "$figures" change_% 'hides_% + against_hides_%'
    add overnight_share against_% against_hides_%
    for figure in ${figures//,/ }; do
        change=$(change_of "$figure")
        [ ! -f "$scratch/no-changes" ] || change=NULL
        options+=(--calc "change_$figure=$change")
    done
fi
add overnight_share % hides_%
columns+=,standing,note
if [ "$SUPPRESS" = 1 ]; then
    options+=(--calc "hidden=nullif(concat_ws(','$hidden), '')")
    columns+=,hidden
fi

tsv-where --is-not indicator:home "$scratch"/*/figures |
    groupcount --by level,zone_id,indicator,value --keys-only >"$scratch/keys"
figures_of this | compare | name_zones zone_id |
    tsv-map --calc "level_order=instr('province city county', level)" \
        --calc "origin_order=instr('all city province outside unknown', origin)" |
    tsv-sort --by level_order:num,zone_id,origin_order:num | add_standing |
    tsv-map "${options[@]}" --keep "$columns"
