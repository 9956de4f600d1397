#!/usr/bin/env bash
# DEVICE_COUNTS ACTIONS: how many came, how many ordered, and how many paid.
set -euo pipefail

tsv-union "$1" "$2" |
    groupcount --sum total_visitor_m_count=day_count \
        --count order_u_count --if 'order_count > 0' --count payment_u_count --if 'payment_count > 0' |
    tsv-map --percent visitor2order_convert_ratio=order_u_count,total_visitor_m_count \
        --percent order2payment_convert_ratio=payment_u_count,order_u_count \
        --keep total_visitor_m_count,order_u_count,visitor2order_convert_ratio,payment_u_count,order2payment_convert_ratio
