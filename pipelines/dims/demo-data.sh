#!/usr/bin/env bash
# ODS: the demo's made-up list of areas.
set -euo pipefail

exec generate "$1" dims 1 1 "$FROM" 7
