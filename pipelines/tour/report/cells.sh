#!/usr/bin/env bash
# DAY LEVEL STAYPOINTS TOURISTS DESTINATIONS: the tourists who stayed half an hour in each square of those
# destinations. A hidden square is left out, since its place alone would say where somebody was.
set -euo pipefail
source engine/rounding.sh
day=$1 level=$2 staypoints=$3 tourists=$4 destinations=$5

zone=("--$level" zone_id=county_id)
[ "$level" != county ] || zone=(--rename zone_id=county_id)

join-dim --semi --dim "$tourists" --key mdn "$staypoints" |
    tsv-where --ge duration:30 |
    tsv-map "${zone[@]}" --grid square=longi,lati:0.02 --keep mdn,zone_id,grid_id=square |
    join-dim --semi --dim "$tourists" --key "mdn,zone_id=d_${level}_id" |
    groupcount --by zone_id,grid_id --distinct tourists=mdn |
    tsv-map --const "day=$day" | round_cells zone_id tourists | hide_small tourists |
    tsv-where --not-null tourists |
    join-dim --semi --dim "$destinations" --key "zone_id=d_${level}_id" |
    tsv-map --keep zone_id,grid_id,tourists
