#!/usr/bin/env bash
# STARTS EARLIER: the day's devices laid over all those that were seen before.
# rows: checked
set -euo pipefail
starts=$1 earlier=$2

groupcount --by mid_id --keys-only "$starts" |
    tsv-map --const "first_date=$DAY" --const "last_date=$DAY" --const streak_days=1 --calc streak_date=NULL |
    groupcount --by mid_id --least first_date=first_date --greatest last_date=last_date \
        --sum streak_days=streak_days --if "last_date >= date_sub('$DAY', 1)" \
        --greatest streak_date=streak_date - "$earlier" |
    tsv-map --calc "streak_days=if(last_date = '$DAY', streak_days, 0)" \
        --calc "streak_date=if(streak_days >= 3, '$DAY', streak_date)"
