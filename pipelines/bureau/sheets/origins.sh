#!/usr/bin/env bash
# SCRATCH: the ten cities that each zone had the most arrivals from. A hidden one is left out, since
# its rank would tell its size.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/words.sh
source dims/zones.sh
scratch=$1

tsv-where --is indicator:home --not-null value --gt arrivals:0 "$scratch/this/figures" |
    tsv-map --keep level,zone_id,value,arrivals |
    join-dim --dim "$scratch/zones" --key level,zone_id |
    tsv-window --by place --order arrivals:num:desc --rank rank --top 10 |
    tsv-sort --by place:num,rank:num,value |
    name_zones value home_adcode home_name |
    translate level "'level_' || level" |
    tsv-map --calc 'home_name=coalesce(home_name, home_adcode)' --percent share=arrivals,all_arrivals --calc "remark=$(remark FALSE)" \
        --keep level,zone_id,adcode,name,rank,home_adcode,home_name,arrivals,share,remark
