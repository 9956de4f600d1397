#!/usr/bin/env bash
# ACTIONS USERS LAST_PAY: who paid, and is not among the payers up to the day before.
set -euo pipefail
actions=$1 users=$2 last_pay=$3

tsv-where --gt payment_amount:0 "$actions" |
    tsv-map --keep user_id |
    join-dim --anti --dim "$last_pay" --key user_id --match-empty |
    join-dim --left --dim "$users" --key user_id=id --match-empty --take name,birthday,gender,email,user_level
