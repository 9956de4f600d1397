#!/usr/bin/env bash
# user|order|payment EXPORT...: a table that Sqoop exported, checked.
# rows: checked
set -euo pipefail

exec tsv-union --from hive --null null --null NULL --schema "${0%NAME_info.sh}$1_info.schema" \
    ${ENCODING:+--encoding "$ENCODING"} ${MASK_KEY_FILE:+--mask-key "$MASK_KEY_FILE"} "${@:2}"
