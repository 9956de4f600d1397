#!/usr/bin/env bash
# ODS: the demo's made-up app logs, orders and payments, for the week that begins on FROM.
set -euo pipefail

exec generate "$1" mall 1 2000 "$FROM" 7
