#!/usr/bin/env bash
# SIGNALLING: a row per subscriber and cell.
# split: by mdn
set -euo pipefail

exec staypoint "$@"
