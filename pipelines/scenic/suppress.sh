#!/usr/bin/env bash
# TABLE DAY: that partition of ads_scenic_d, with its small counts hidden. The origins are the parts
# of visitors, so they are judged as rows, and then made columns again.
set -euo pipefail
folder=$(pipehouse ask path "$1/$2")
origins=(city province outside unknown)

columns=() hidden=''
for count in visitors "${origins[@]}"; do
    columns+=(--max "$count=count" --if "value = '$count'")
done
for column in visitors mean_minutes "${origins[@]}"; do
    hidden+=", if($column IS NULL, '$column', NULL)"
done

{
    tsv-map --const indicator=total --const value=visitors --keep scenic_id,indicator,value,count=visitors "$folder"
    for origin in "${origins[@]}"; do
        tsv-map --const indicator=origin --const "value=$origin" --keep "scenic_id,indicator,value,count=$origin" \
            --omit-header "$folder"
    done
} |
    tsv-suppress --up-to "$SUPPRESS_UP_TO" --count count --parts indicator,value --by scenic_id |
    groupcount --by scenic_id "${columns[@]}" |
    join-dim --dim "$folder" --key scenic_id --take name,mean_minutes |
    tsv-map --calc 'mean_minutes=if(visitors IS NULL, NULL, mean_minutes)' \
        --calc "hidden=nullif(concat_ws(','$hidden), '')" \
        --keep scenic_id,name,visitors,mean_minutes,city,province,outside,unknown,hidden
