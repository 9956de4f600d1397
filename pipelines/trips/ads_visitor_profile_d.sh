#!/usr/bin/env bash
# VISITORS PROFILES: each zone's arrivals, counted by each indicator.
set -euo pipefail
visitors=$1 profiles=$2

exec tsv-where --is arrivals:1 "$visitors" \
    --then join-dim --left --dim "$profiles" --key mdn --take gender,age,number_attr,trmnl_brand,conpot \
    --then tsv-map --const total=all \
        --band age:20,25,30,35,40,45,50,55,60,65 \
        --city resi_city=home_county_id \
        --band distance_km=max_distance/1000:10,50,80,120,200,400,800 \
    --then groupcount --by level,zone_id --count arrivals \
        --each total,gender,age,resi_city,number_attr,trmnl_brand,conpot,distance_km
