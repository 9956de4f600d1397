#!/usr/bin/env bash
# What the demo shows of this subject.
set -euo pipefail
source engine/rounding.sh
holiday=2018-05-01

printf '\nTop destinations on %s\n' "$holiday"
bash engine/disclose.sh "ads_county_tourist_d/$holiday" |
    tsv-where --is indicator:total --not-null tourist_cnt |
    tsv-map --capture 'id=d_county_id:^8(.*)' |
    join-dim --dim "$(pipehouse ask path dim_location_county)" --key id |
    groupcount --by province,city,county --sum tourists=tourist_cnt --rank |
    tsv-where --le rank:5 |
    tsv-map --keep rank,province,city,county,tourists |
    tsv-export --to table
[ "$SUPPRESS" = 0 ] || printf '\nThese %s.\n' "$(rounding_sentence)"
