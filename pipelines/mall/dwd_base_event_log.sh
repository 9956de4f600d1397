#!/usr/bin/env bash
# LOG...: a row per event.
# split: files
# rows: checked
# hand-over: yes
set -euo pipefail

exec jsonflat --object --prefix server_time --explode '$.et' --map "${0%.sh}.schema" \
    ${ENCODING:+--encoding "$ENCODING"} "$@"
