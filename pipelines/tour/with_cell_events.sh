#!/usr/bin/env bash
# STATIONS EVENTS FEED...: dwd_res_regn_mergelocation_msk_d for a day with cell events.
# The rows of the other feeds come first, then the events at their stations.
# rows: checked
set -euo pipefail
stations=$1 events=$2 feeds=("${@:3}")
raw=(${ENCODING:+--encoding "$ENCODING"} ${MASK_KEY_FILE:+--mask-key "$MASK_KEY_FILE"})

tsv-union --from hive --schema "${0%/*}/dwd_res_regn_mergelocation_msk_d.schema" "${raw[@]}" "${feeds[@]}"
join-dim --schema "${0%/*}/ods_cell_event.schema" "${raw[@]}" --keep mdn,start_time=time --omit-header \
    --dim "$stations" --key lac,cell_id "$events" \
    --reject 'unknown station: ods_station lacks it, or neither its county_id nor COUNTY_BORDERS gives its county'
