#!/usr/bin/env bash
# DAY NEW_DEVICES: how many there are.
set -euo pipefail

groupcount --count new_mid_count "$2" |
    tsv-map --const "create_date=$1" --keep create_date,new_mid_count
