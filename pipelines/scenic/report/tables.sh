#!/usr/bin/env bash
# DAY...: the visitors of the scenic areas on each day; from FROM on also by hour.
set -euo pipefail
source engine/report/embed.sh
counts=visitors,city,province,outside,unknown

scratch=$(mktemp -d)

built_days ads_scenic_d "$@"
((${#days[@]})) || exit 0
days_of ads_scenic_d "${days[@]}" | tsv-map --keep "day,scenic_id,name,mean_minutes,$counts" |
    round_cells scenic_id "$counts" |
    tsv-map --calc "mean_minutes=if(exact_visitors > 0 AND $(is_small visitors), NULL, round(mean_minutes))" \
        --calc people=visitors |
    hide_days scenic_id "$counts" people | tsv-map --drop people | embed_days ads_scenic_d "${days[@]}"

built_days ads_scenic_h "$@"
((${#chosen[@]})) || exit 0
days_of ads_scenic_h "${chosen[@]}" | tsv-map --keep day,scenic_id,hour,visitors |
    round_cells scenic_id visitors | hide_days scenic_id,hour visitors | embed_days ads_scenic_h "${chosen[@]}"
