#!/usr/bin/env bash
# REQUESTS: the shop of each request that has one.
# rows: checked
# hand-over: yes
set -euo pipefail

exec tsv-map --capture "shop=path:${SHOP_PATTERN:-^/shop/([^/?#]+)}" --matched --keep shop "$@"
