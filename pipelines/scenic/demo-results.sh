#!/usr/bin/env bash
# What the demo shows of this subject.
set -euo pipefail
holiday=2018-05-01

[ "$SCENIC_AREAS" ] || exit 0
printf '\nScenic areas on %s\n' "$holiday"
bash engine/disclose.sh "ads_scenic_d/$holiday" |
    tsv-where --not-null visitors |
    tsv-sort --by visitors:num:desc --limit 5 |
    tsv-map --calc 'minutes=round(mean_minutes)' --keep name,visitors,minutes |
    tsv-export --to table
