#!/usr/bin/env bash
# SHOPS: requests per shop, most first. Browsers spell a name in several ways, which are one once decoded.
# rows: checked
# hand-over: yes
set -euo pipefail

exec tsv-map --calc "shop=url_decode(shop, 'path')" "$@" \
    --then groupcount --by shop --count count --rank
