#!/usr/bin/env bash
# DAY...: on which of them commuters are not yet known, as an empty table for each. The counts of the
# trips come from bureau/report/tables.sh, which knows how many different people are behind them.
set -euo pipefail
source engine/report/embed.sh
source trips/warm-up.sh

warming=$(warming_days "$@")
for day in $warming; do
    echo warm_up | embed "warm_up/$day"
done
