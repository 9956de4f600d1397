#!/usr/bin/env bash
# SHOPS: requests per shop, most first. Browsers spell a name in several ways, which are one once decoded.
set -euo pipefail

groupcount --by shop "$@" |
    tsv-map --calc "shop=url_decode(shop, 'path')" |
    groupcount --by shop --sum count=count --rank
