#!/usr/bin/env bash
# disclose.sh TABLE/KEY: prints a partition as it may leave the warehouse. A subject whose ADS
# tables count people has a suppress.sh, which is given the table and the key.
set -euo pipefail
source engine/messages.sh

folder=$(partition path "$1")
[ -d "$folder" ] || fail "$1 is not built"
table=${1%%/*}
schema=(*/"$table".schema)
script=${schema[0]%/*}/suppress.sh

[[ $SUPPRESS == 0 || $table != ads_* || ! -f $script ]] || exec bash "$script" "$table" "${1#*/}"
exec tsv-union "$folder"
