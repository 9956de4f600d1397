#!/usr/bin/env bash
# LEVEL STAYPOINTS TOURISTS: the tourists who stayed half an hour in each square of their destination.
# A square whose count is hidden is left out, since its place alone would say where somebody was.
set -euo pipefail
level=$1 staypoints=$2 tourists=$3

zone=("--$level" zone_id=county_id)
[ "$level" != county ] || zone=(--rename zone_id=county_id)

join-dim --semi --dim "$tourists" --key mdn --duplicates first "$staypoints" |
    tsv-where --ge duration:30 |
    tsv-map "${zone[@]}" --grid square=longi,lati:0.02 --keep mdn,zone_id,grid_id=square |
    join-dim --semi --dim "$tourists" --key "mdn,zone_id=d_${level}_id" |
    groupcount --by zone_id,grid_id --distinct tourists=mdn |
    if [ "$SUPPRESS" = 0 ]; then cat; else tsv-suppress --up-to "$SUPPRESS_UP_TO" --count tourists; fi |
    tsv-where --not-null tourists |
    tsv-map --keep zone_id,grid_id,tourists
