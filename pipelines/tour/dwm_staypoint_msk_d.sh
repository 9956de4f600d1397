#!/usr/bin/env bash
# SIGNALLING: a row per subscriber and cell.
# split: by mdn
# rows: checked
# hand-over: yes
set -euo pipefail

exec staypoint "$@"
