#!/usr/bin/env bash
# DAY ORDERS PAYMENTS COMMENTS: what each user did on that day.
set -euo pipefail
day=$1 orders=$2 payments=$3 comments=$4

tsv-union \
    <(tsv-where --not-after "create_time:$day 23:59:59" --warn 'orders that count on no day, as they have a later time or none' "$orders" \
        --then tsv-where --starts "create_time:$day" \
        --then groupcount --by user_id --count orders --sum ordered=total_amount) \
    <(tsv-where --starts "payment_time:$day" --warn 'payments that count on no day, as they have the time of another or none' "$payments" \
        --then groupcount --by user_id --count payments --sum paid=total_amount) \
    <(groupcount --by user_id --count comments "$comments" \
        --then tsv-union --from tsv --schema "${0%/*}/commenters.columns") \
    --then groupcount --by user_id --sum order_count=orders --sum order_amount=ordered \
    --sum payment_count=payments --sum payment_amount=paid --sum comment_count=comments \
    --then tsv-where --not-null user_id \
    --then tsv-map --default order_count:0 --default order_amount:0.00 \
    --default payment_count:0 --default payment_amount:0.00 --default comment_count:0
