#!/usr/bin/env bash
# LEVEL TOURISTS PROFILES: that level's tourists, counted by each indicator.
set -euo pipefail
level=$1 tourists=$2 profiles=$3

# The tourists are far fewer than the profiles, so they are the side that is held in memory.
# The key in the schema of the profiles sees to it that each tourist matches at most once.
exec join-dim --right --duplicates all --dim "$tourists" --key mdn "$profiles" \
    --take "source_county_id,d_${level}_id,d_stay_time,d_max_distance" \
    --then tsv-map --const total=all \
    --band age:20,25,30,35,40,45,50,55,60,65 \
    --city resi_city=source_county_id \
    --band stay_hours=d_stay_time:3,6,9,12,15,18 \
    --band distance_km=d_max_distance/1000:10,50,80,120,200,400,800 \
    --then groupcount --by "d_${level}_id" --count tourist_cnt \
    --each total,gender,age,resi_city,number_attr,trmnl_brand,conpot,stay_hours,distance_km
