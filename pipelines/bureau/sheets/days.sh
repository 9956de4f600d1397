#!/usr/bin/env bash
# SCRATCH: each zone on each day of the period. A day that is missing is empty, and says so.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source engine/rounding.sh
source bureau/words.sh
scratch=$1

tsv-map --input-columns day,state --const every=1 "$scratch/this/states" >"$scratch/every-day"
tsv-where --is indicator:total "$scratch/this/cells" | hide_small arrivals,visitor_days,nights |
    tsv-map --const found=1 --keep level,zone_id,day,found,arrivals,visitor_days,nights >"$scratch/figures-of-days"

zeros=()
for count in visitors arrivals nights; do
    zeros+=(--calc "$count=if(found IS NULL AND state != 'missing', 0, $count)")
done

tsv-map --const every=1 "$scratch/zones" |
    join-dim --dim "$scratch/every-day" --key every --duplicates all |
    join-dim --left --dim "$scratch/figures-of-days" --key level,zone_id,day \
        --take found,visitors=visitor_days,arrivals,nights |
    tsv-sort --by place:num,day |
    tsv-map "${zeros[@]}" --calc "remark=CASE WHEN state = 'missing' THEN '$(word day_missing)'
        ELSE nullif(concat_ws('$(word and)', if(state = 'warming', '$(word day_warming)', NULL),
            if(visitors + arrivals + nights IS NULL, '$(word hidden)', NULL)), '') END" |
    translate level "'level_' || level" |
    tsv-map --keep level,zone_id,adcode,name,day,visitors,arrivals,nights,remark
