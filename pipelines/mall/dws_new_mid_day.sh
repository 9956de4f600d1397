#!/usr/bin/env bash
# STARTS EARLIER...: the devices that started the app and are not among the earlier ones.
# rows: checked
# hand-over: yes
set -euo pipefail
starts=$1 earlier=("${@:2}")

exec groupcount --by mid_id --keys-only "$starts" \
    --then join-dim --anti --key mid_id --match-empty "${earlier[@]/#/--dim=}"
