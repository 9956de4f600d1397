#!/usr/bin/env bash
# SCRATCH: the bulletin's table in words, with the names of its periods.
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/words.sh
scratch=$1

columns=period,$(head -n 1 "$scratch/summary" | tr '\t' ,)
columns=${columns/origin,adcode,name/adcode,name,origin}
options=(--const "period=$(<"$scratch/this/title")")
if [ -d "$scratch/against" ]; then
    columns=${columns/against_visitors/against_period,against_visitors}
    options+=(--const "against_period=$(<"$scratch/against/title")")
fi
columns=${columns%,standing,*},remark
[ "$SUPPRESS" = 1 ] || options+=(--calc hidden=NULL)
options+=(--calc "remark=$(remark 'hidden IS NOT NULL')")

join-dim --dim "$scratch/zones" --key level,zone_id --take place,doubt "$scratch/summary" |
    tsv-sort --by place:num |
    translate origin "if(level = 'province' AND origin = 'province', 'own_province', 'from_' || origin)" |
    translate level "'level_' || level" |
    tsv-map "${options[@]}" --keep "$columns"
