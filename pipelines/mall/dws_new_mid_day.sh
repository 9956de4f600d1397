#!/usr/bin/env bash
# STARTS EARLIER...: the devices that started the app and are not among the earlier ones.
# rows: checked
set -euo pipefail
starts=$1 earlier=("${@:2}")

groupcount --by mid_id --keys-only "$starts" |
    join-dim --anti --key mid_id --match-empty "${earlier[@]/#/--dim=}"
