#!/usr/bin/env bash
# OUT SIGNALLING PLACES: the areas of SCENIC_AREAS and their cells, as tables in OUT.
set -euo pipefail
source engine/messages.sh
out=$1 signalling=$2 places=$3
[ "$SCENIC_AREAS" ] || fail 'the scenic tables need the setting SCENIC_AREAS'
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

# names TEST: the first 50 areas that pass it, on one line, each as its id and name.
names() {
    tsv-where --test "$1" |
        tsv-map --calc "area=concat_ws(' ', nullif(scenic_id, ''), name)" --keep area --omit-header |
        awk 'NR <= 50 { printf "%s%s", (NR > 1 ? "; " : ""), $0 } END { if (NR > 50) print "; and " NR - 50 " more" }'
}

zonefind --zones "$SCENIC_AREAS" --list --take scenic_id=id,name >"$work/areas"
lacking=$(tsv-window --row-number number "$work/areas" |
    tsv-map --calc "name=coalesce(name, concat('area ', number))" | names "trim(coalesce(scenic_id, '')) = ''")
[ -z "$lacking" ] || fail "$SCENIC_AREAS: each area needs the property id, and these have none: $lacking"
repeated=$(tsv-window --by scenic_id --lag before=scenic_id --lead after=scenic_id "$work/areas" |
    names 'coalesce(before, after) IS NOT NULL')
[ -z "$repeated" ] || fail "$SCENIC_AREAS: these areas have the same id: $repeated. Give each its own, or make the parts of one area a MultiPolygon"

# A cell is in the areas that hold its centre. Only a cell with a sighting has a county here.
{
    groupcount --by grid_id,county_id --keys-only "$signalling"
    groupcount --each home_grid_id,work_grid_id --keys-only "$places" |
        tsv-map --calc county_id=NULL --keep grid_id=value,county_id --omit-header
} |
    tsv-map --calc 'half=CASE grid_id % 100 WHEN 10 THEN 5 WHEN 20 THEN 10 WHEN 40 THEN 25
            WHEN 50 THEN 50 WHEN 60 THEN 100 WHEN 80 THEN 250 WHEN 90 THEN 500 END' \
        --calc 'longi=(grid_id DIV 100000000 + half) * 0.0001' \
        --calc 'lati=(grid_id % 100000000 DIV 100 + half) * 0.0001' |
    zonefind --point longi,lati --datum "$STATION_DATUM" --all --take scenic_id=id \
        --zones "$SCENIC_AREAS" --zones-datum "$SCENIC_DATUM" --within "$SCENIC_MARGIN_METRES" >"$work/cells"
groupcount --by scenic_id,grid_id --keys-only "$work/cells" >"$out/dim_scenic_cell_d.tsv"

tsv-where --not-null county_id "$work/cells" >"$work/seen"
groupcount --by scenic_id --distinct cells=grid_id "$work/seen" >"$work/sizes"
groupcount --by scenic_id,county_id "$work/seen" | tsv-window --by scenic_id --order count:num:desc --top 1 |
    join-dim --left --dim - --key scenic_id --take county_id "$work/areas" |
    join-dim --left --dim "$work/sizes" --key scenic_id |
    tsv-map --default cells:0 | tsv-sort --by scenic_id >"$out/dim_scenic_d.tsv"

empty=$(names 'cells = 0' <"$out/dim_scenic_d.tsv")
tsv-where --gt cells:0 "$out/dim_scenic_d.tsv" >/dev/null \
    --warn "scenic areas that hold no tower's cell with a sighting ($empty); SCENIC_MARGIN_METRES widens them"
