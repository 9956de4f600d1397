#!/usr/bin/env bash
# ODS: the demo's made-up signalling and profiles, for the week that begins on FROM.
set -euo pipefail

exec generate "$1" tour 1 120000 "$FROM" 7
