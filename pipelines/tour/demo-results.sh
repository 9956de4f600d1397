#!/usr/bin/env bash
# What the demo shows of this subject.
set -euo pipefail
holiday=2018-05-01

printf '\nTop destinations on %s\n' "$holiday"
tsv-where --is indicator:total "$(pipehouse ask path "ads_county_tourist_d/$holiday")" |
    tsv-map --capture 'id=d_county_id:^8(.*)' |
    join-dim --dim "$(pipehouse ask path dim_location_county)" --key id |
    groupcount --by province,city,county --sum tourists=tourist_cnt --rank |
    tsv-where --le rank:5 |
    tsv-map --keep rank,province,city,county,tourists |
    tsv-export --to table
