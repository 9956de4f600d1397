#!/usr/bin/env bash
# SIGNALLING PLACES CELLS: for each area and each person seen in it, the runs inside and outside.
set -euo pipefail
source scenic/seconds.sh
signalling=$1 places=$2 cells=$3
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

# in_areas COLUMN TABLE: the people whose cell in that column is in an area, with the area.
in_areas() {
    join-dim --dim "$cells" --key "$1=grid_id" --duplicates all --keep mdn "$2"
}

in_areas home_grid_id "$places" >"$work/residents"
in_areas work_grid_id "$places" >"$work/staff"
in_areas grid_id "$signalling" | groupcount --by mdn,scenic_id --keys-only |
    join-dim --anti --dim "$work/residents" --dim "$work/staff" --key mdn,scenic_id >"$work/people"

# Only these few people's sightings are sorted. A row has one time, or two in either order.
join-dim --dim "$work/people" --key mdn --duplicates all --keep mdn,start_time,grid_id "$signalling" |
    join-dim --left --dim "$cells" --key scenic_id,grid_id --take cell=grid_id |
    tsv-map --calc 'inside=if(cell IS NULL, 0, 1)' --keep mdn,scenic_id,inside,time=start_time >"$work/rows"
{
    tsv-map --calc 'time=substr(time, 1, 14)' "$work/rows"
    tsv-where --test 'length(time) > 14' "$work/rows" | tsv-map --calc 'time=substr(time, 16)' --omit-header
} |
    tsv-where --not-before "time:${DAY//-/}" |
    tsv-map --calc "at=$(seconds time)" |
    tsv-window --by mdn,scenic_id --order time,inside --lag was=inside --lag before=at --lead will=inside --lead after=at |
    tsv-map --calc "starts=if(was = inside AND at - before <= $SCENIC_GAP_HOURS * 3600, 0, 1)" \
        --calc "ends=if(will = inside AND after - at <= $SCENIC_GAP_HOURS * 3600, 0, 1)" \
        --keep mdn,scenic_id,inside,time,starts,ends |
    tsv-where --any --is starts:1 --is ends:1 |
    tsv-window --by mdn,scenic_id --lead next=time |
    tsv-where --is starts:1 |
    tsv-map --calc 'last_time=if(ends = 1, time, next)' --keep mdn,scenic_id,inside,first_time=time,last_time
