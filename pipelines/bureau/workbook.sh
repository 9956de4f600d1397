#!/usr/bin/env bash
# SCRATCH: writes the bulletin to OUT. Each script in sheets/ prints one sheet's table, from figures
# that are already rounded; here the tables get their headings, types and charts.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/columns.sh
source bureau/words.sh
source bureau/days.sh
scratch=$1
options=()

# heading COLUMN
heading() {
    local change=change
    case $1 in
    against_*) word against "$(heading "${1#against_}")" ;;
    estimated_*) word estimated "$(heading "${1#estimated_}")" ;;
    change_*)
        [[ $1 == change_mean_* || $1 == change_visitors || ! -f $scratch/per-day ]] || change=change_per_day
        word "$change" "$(heading "${1#change_}")"
        ;;
    *) word "$1" ;;
    esac
}

# add_sheet NAME
add_sheet() {
    local table=$scratch/sheet-$1 column columns headings=() numbers=()
    bash "bureau/sheets/$1.sh" "$scratch" >"$table"
    read -ra columns <"$table"
    options+=(--sheet "$(word "sheet_$1")" "$table")
    for column in "${columns[@]}"; do
        headings+=("$(heading "$column")")
        case $column in
        day) options+=(--dates "${headings[-1]}") ;;
        *_id | *adcode | *name | *period | level | origin | indicator | value | remark | term | meaning) ;;
        *) numbers+=("${headings[-1]}") ;;
        esac
    done
    ((${#numbers[@]} == 0)) || options+=(--numbers "$(joined , "${numbers[@]}")")
    { joined $'\t' "${headings[@]}" && echo && tail -n +2 "$table"; } >"$table.headed"
    mv -- "$table.headed" "$table"
}

# add_chart KIND ROWS TITLE LABELS SERIES...: of the first rows of the last sheet.
add_chart() {
    local column series=()
    (($2)) || return 0
    for column in "${@:5}"; do
        series+=("$(heading "$column")")
    done
    options+=(--chart "$1" --chart-rows "$2" --title "$3" --labels "$(heading "$4")" --series "$(joined , "${series[@]}")")
}

# chart_first_zone KIND SHEET LABELS SERIES...: its rows begin with level, zone_id, adcode and name.
chart_first_zone() {
    local rows name
    read -r rows name < <(awk -F '\t' '
        NR == 2 { zone = $1 $2; name = $4 == "\\N" ? $3 : $4 }
        NR > 1 && $1 $2 == zone { rows++ }
        END { print rows + 0, name }' "$scratch/sheet-$2")
    add_chart "$1" "$rows" "$(word "$2_chart" "$name")" "${@:3}"
}

# On every sheet the zones of a level stand largest first. Those that are hidden come last, by id.
tsv-where --is origin:all "$scratch/summary" |
    tsv-map --calc "level_order=instr('province city county', level)" --calc 'size=coalesce(visitor_days, 0)' |
    tsv-window --order level_order:num,size:num:desc,zone_id --row-number place |
    tsv-map --const "doubt=$(doubts_in 3)" --keep place,level,zone_id,adcode,name,doubt,all_arrivals=arrivals |
    join-dim --left --dim <(tsv-where --is indicator:total "$scratch/this/figures") --key level,zone_id --take people >"$scratch/zones"

add_sheet summary
add_sheet days
chart_first_zone line days day visitors arrivals nights
add_sheet origins
chart_first_zone bar origins home_name arrivals
add_sheet profile
add_sheet scenic
add_chart bar 20 "$(word scenic_chart)" name visitor_days
add_sheet definitions

tsv-xlsx --output "$OUT" "${options[@]}"
