#!/usr/bin/env bash
# ACTIONS: all users' orders and payments together.
set -euo pipefail

groupcount --sum gmv_count=order_count --sum gmv_amount=order_amount --sum gmv_payment=payment_amount "$1" |
    tsv-map --default gmv_count:0 --default gmv_amount:0.00 --default gmv_payment:0.00
