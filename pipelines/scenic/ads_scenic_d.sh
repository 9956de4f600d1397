#!/usr/bin/env bash
# AREAS VISITORS: the figures of each area, also of one without visitors.
set -euo pipefail
areas=$1 visitors=$2

groupcount --by scenic_id --count visitors --mean mean_minutes=minutes \
    --count city --if "origin = 'city'" --count province --if "origin = 'province'" \
    --count outside --if "origin = 'outside'" --count unknown --if "origin = 'unknown'" "$visitors" |
    join-dim --left --dim - --key scenic_id --keep scenic_id,name "$areas" |
    tsv-map --default visitors:0 --default mean_minutes:0.00 \
        --default city:0 --default province:0 --default outside:0 --default unknown:0
