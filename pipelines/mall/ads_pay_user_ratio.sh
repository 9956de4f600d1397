#!/usr/bin/env bash
# PAYER_COUNT DEVICE_COUNT RATIO: the day's counts added to those of the day before.
set -euo pipefail

tsv-union "$1" <(tsv-map --keep user_count=new_mid_count "$2") "$3" |
    groupcount --sum pay_count=pay_count --sum user_count=user_count |
    tsv-map --percent pay_count_ratio=pay_count,user_count
