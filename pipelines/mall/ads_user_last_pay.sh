#!/usr/bin/env bash
# DAY ACTIONS LAST_PAY: the day's payers laid over those of the day before.
set -euo pipefail
day=$1 actions=$2 last_pay=$3

tsv-where --gt payment_amount:0 "$actions" |
    tsv-map --const "pay_date=$day" --keep user_id,pay_date |
    groupcount --by user_id --greatest pay_date=pay_date - "$last_pay"
