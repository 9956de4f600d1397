#!/usr/bin/env bash
# SIGNALLING: a row per subscriber and cell.
set -euo pipefail

exec staypoint "$@"
