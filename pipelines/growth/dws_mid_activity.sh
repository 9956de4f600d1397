#!/usr/bin/env bash
# STARTS EARLIER: the devices of the days before, then the new ones; each updated if it is seen on the day.
# rows: checked
set -euo pipefail
starts=$1 earlier=$2

join-dim --anti --key mid_id --match-empty --dim "$earlier" "$starts" |
    groupcount --by mid_id --keys-only |
    tsv-map --const "first_date=$DAY" --const "last_date=$DAY" --const streak_days=1 --calc streak_date=NULL |
    tsv-union "$earlier" - |
    join-dim --left --key mid_id --match-empty --dim "$starts" --take seen=mid_id |
    tsv-map --calc "streak_days=CASE WHEN seen IS NULL THEN 0
                                     WHEN last_date = date_sub('$DAY', 1) THEN streak_days + 1 ELSE 1 END" \
        --calc "last_date=if(seen IS NULL, last_date, '$DAY')" \
        --calc "streak_date=if(streak_days >= 3, '$DAY', streak_date)" \
        --keep mid_id,first_date,last_date,streak_days,streak_date
