#!/usr/bin/env bash
# RUNS...: DAY's visits, from its runs and those of the day before.
set -euo pipefail
today=${DAY//-/}

# seconds COLUMN: an expression for that time, in seconds since DAY began.
seconds() {
    echo "datediff($1, '$DAY') * 86400 + hour($1) * 3600 + minute($1) * 60 + second($1)"
}

# Without the short absences, the runs inside that follow one another are one visit.
tsv-map --calc "first=$(seconds first_time)" --calc "last=$(seconds last_time)" "$@" |
    tsv-window --by mdn,scenic_id --order first_time,inside --lead next=first |
    tsv-where --invert --test "inside = 0 AND next - first <= $SCENIC_AWAY_MINUTES * 60" |
    tsv-window --by mdn,scenic_id --lag was=inside --lag before=last |
    tsv-where --is inside:1 |
    tsv-map --calc "starts=if(was = 1 AND first - before <= $SCENIC_GAP_HOURS * 3600, 0, 1)" |
    tsv-window --by mdn,scenic_id --running-sum visit=starts |
    groupcount --by mdn,scenic_id,visit --min first=first --max last=last \
        --least first_time=first_time --greatest last_time=last_time |
    tsv-where --test "last - first > $SCENIC_PASS_MINUTES * 60 AND last >= 0 AND first < 86400" |
    tsv-map --const "day=$DAY" \
        --calc "first_time=greatest(first_time, '${today}000000')" \
        --calc "last_time=least(last_time, '${today}235959')" \
        --calc 'seconds=least(last, 86399) - greatest(first, 0)' \
        --keep mdn,scenic_id,day,first_time,last_time,seconds
