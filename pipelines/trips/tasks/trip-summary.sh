#!/usr/bin/env bash
# Print each zone's arrivals, visitors, nights and trips for the days FROM to TO together.
# lock: shared
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/counts.sh
source trips/warm-up.sh

# In pipehouse.conf they are meant for other targets.
for setting; do
    [[ ! $setting =~ ^(OUT|FORMAT)=. ]] ||
        misuse "trip-summary only prints, and takes no ${setting%%=*}. For a workbook, use the target bulletin with OUT=FILE.xlsx"
done
days=() folders=()
for day in $(pipehouse ask days); do
    days+=("$day") folders+=("$(pipehouse ask path "dws_visitor_d/$day")")
    [ -d "${folders[-1]}" ] || fail "the trips of $day are not built. Build them with the target trips"
    ! is_warming_up "${folders[-1]}" || warm_up=$day
done
[ -z "${warm_up-}" ] || say "warning: up to $warm_up history was too short to know commuters, who count as visitors"

scratch=$(mktemp -d)
WEIGHTS_FILE=''
summed=arrivals,nights,same_day_trips,overnight_trips
columns=arrivals,visitors,nights,same_day_trips,overnight_trips
last=(--keep "level,zone_id,$columns,mean_hours")
[ "$SUPPRESS" = 0 ] ||
    last=(--calc "hidden=nullif(concat_ws(',', $(hidden_among "$columns"), if(hides_mean_hours > 0, 'mean_hours', NULL)), '')"
        --keep "level,zone_id,$columns,mean_hours,hidden")

groupcount --by level,zone_id --distinct visitors=visitor "${folders[@]}" |
    tsv-map --const "day=$(period_cell "${days[@]}")" | round_cells zone_id visitors >"$scratch/people"
days_of dws_visitor_d "${days[@]}" | sum_by day,level,zone_id "$summed,hours" | round_cells zone_id "$summed" |
    tsv-union - "$scratch/people" | sum_days level,zone_id "$columns" | hide_small "$columns" people |
    tsv-map "${last[@]}" >"$scratch/summary"
print_figures "$scratch/summary"
