#!/usr/bin/env bash
# The demo's bulletin, of the holiday in its week. The workbook has the warnings, so they are not shown.
set -euo pipefail
source engine/messages.sh

printf '\nThe bulletin of the holiday, to open in a spreadsheet:\n'
export FROM=2018-04-29 TO=2018-05-01 PERIOD='' AGAINST=none OUT=$WAREHOUSE/bulletin.xlsx
said=$(bash bureau/tasks/bulletin.sh 2>&1) || fail "$said"
printf '%s\n' "$OUT"
