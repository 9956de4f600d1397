#!/usr/bin/env bash
# DAY ORDERS PAYMENTS: the day's orders and payments together, also those without a user.
set -euo pipefail
day=$1 orders=$2 payments=$3

tsv-union \
    <(tsv-where --starts "create_time:$day" "$orders" | groupcount --count orders --sum ordered=total_amount) \
    <(tsv-where --starts "payment_time:$day" "$payments" | groupcount --sum paid=total_amount) |
    groupcount --sum gmv_count=orders --sum gmv_amount=ordered --sum gmv_payment=paid |
    tsv-map --default gmv_count:0 --default gmv_amount:0.00 --default gmv_payment:0.00
