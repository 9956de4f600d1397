#!/usr/bin/env bash
# LOG...: a row per start of the app.
# split: files
# rows: checked
# hand-over: yes
set -euo pipefail

exec jsonflat --object --map "${0%.sh}.schema" ${ENCODING:+--encoding "$ENCODING"} "$@"
