#!/usr/bin/env bash
# PROFILES...: a row per subscriber, checked.
# rows: checked
set -euo pipefail

exec tsv-union --from hive --null NULL --schema "${0%.sh}.schema" \
    ${ENCODING:+--encoding "$ENCODING"} ${MASK_KEY_FILE:+--mask-key "$MASK_KEY_FILE"} "$@"
