#!/usr/bin/env bash
# ACTIVITY: how many of an earlier day's new devices are seen on the day.
set -euo pipefail

groupcount --by first_date --count new_mid_count --count retention_count --if "last_date = '$DAY'" "$1" |
    tsv-map --calc create_date=first_date --calc "retention_day=datediff('$DAY', first_date)" \
        --percent retention_ratio=retention_count,new_mid_count \
        --keep create_date,retention_day,new_mid_count,retention_count,retention_ratio |
    tsv-where --test 'retention_day IN (1, 2, 3, 7)'
