#!/usr/bin/env bash
# YEAR: a row for each of its days.
set -euo pipefail

exec dimgen date --year "$1" ${HOLIDAYS_FILE:+--holidays "$HOLIDAYS_FILE"}
