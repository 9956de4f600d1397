#!/usr/bin/env bash
# SIGNALLING PLACES CELLS: for each area and each person seen in it, the runs inside and outside.
set -euo pipefail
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
    join-dim --anti --dim "$work/residents" --dim "$work/staff" --key mdn,scenic_id |
    tsv-window --row-number track >"$work/tracks"

# Only these people's sightings are sorted, and under the track's number, which is short. A row of
# signalling is taken twice, for the time at each offset. A second time that is not there is empty,
# and is left out with the sightings that came late.
tsv-map --const offset=1 "$work/tracks" >"$work/first"
tsv-map --const offset=16 "$work/tracks" >"$work/second"
sightings() {
    join-dim --dim "$work/first" --dim "$work/second" --key mdn --duplicates all --keep start_time,grid_id "$signalling" |
        join-dim --left --dim "$cells" --key scenic_id,grid_id --take cell=grid_id --keep track,start_time,offset |
        tsv-map --calc 'inside=if(cell IS NULL, 0, 1)' --calc 'time=substr(start_time, offset, 14)' --keep track,time,inside |
        tsv-where --not-before "time:${DAY//-/}"
}

# The sightings of a run have the same number of the other kind before them. Runs inside are also cut
# every SCENIC_GAP_HOURS by the clock, so that none hides a longer gap.
sightings |
    tsv-window --by track --order time,inside --row-number all --running-sum insides=inside |
    tsv-map --calc "run=if(inside = '0', insides,
        concat_ws(' ', all - insides, substr(time, 1, 8), substr(time, 9, 2) DIV $SCENIC_GAP_HOURS))" \
        --keep track,inside,run,time |
    groupcount --by track,inside,run --least first_time=time --greatest last_time=time |
    join-dim --dim "$work/tracks" --key track |
    tsv-map --keep mdn,scenic_id,inside,first_time,last_time |
    tsv-sort --by mdn,scenic_id,first_time,inside
