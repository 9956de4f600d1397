#!/usr/bin/env bash
# SIGNALLING: a row per subscriber and cell.
# split: by mdn
# rows: checked
set -euo pipefail

exec staypoint "$@"
