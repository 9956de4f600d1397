#!/usr/bin/env bash
# FEED...: the rows of all signalling feeds, checked.
# split: files
# rows: checked
# hand-over: yes
set -euo pipefail

exec tsv-union --from hive --schema "${0%.sh}.schema" \
    ${ENCODING:+--encoding "$ENCODING"} ${MASK_KEY_FILE:+--mask-key "$MASK_KEY_FILE"} "$@"
