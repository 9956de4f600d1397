#!/usr/bin/env bash
# SCRATCH: each zone on each day of the period. A day that is missing is empty, and says so.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/rounding.sh
source bureau/words.sh
scratch=$1

tsv-map --const every=1 "$scratch/this/states" >"$scratch/every-day"
tsv-where --is indicator:total "$scratch/this/cells" | hide_small arrivals,visitor_days,nights |
    tsv-map --const found=1 --keep level,zone_id,day,found,arrivals,visitors=visitor_days,nights >"$scratch/figures-of-days"

options=()
each_column visitors,arrivals,nights --calc "%=if(found IS NULL AND state != 'missing', 0, %)"

tsv-map --const every=1 --drop doubt "$scratch/zones" |
    join-dim --dim "$scratch/every-day" --key every --duplicates all |
    join-dim --left --dim "$scratch/figures-of-days" --key level,zone_id,day |
    tsv-sort --by place:num,day |
    tsv-map "${options[@]}" --calc "remark=$(remark "state != 'missing' AND visitors + arrivals + nights IS NULL")" |
    translate level "'level_' || level" |
    tsv-map --keep level,zone_id,adcode,name,day,visitors,arrivals,nights,remark
