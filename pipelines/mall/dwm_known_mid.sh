#!/usr/bin/env bash
# KNOWN NEW: the devices of the days before, and the day's new ones.
# rows: checked
set -euo pipefail

exec tsv-union "$@"
