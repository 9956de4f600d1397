#!/usr/bin/env bash
# Print each zone's arrivals, visitors, nights and trips for the days FROM to TO together.
# lock: shared
set -euo pipefail
shopt -s inherit_errexit
source engine/messages.sh
source bureau/counts.sh
source bureau/words.sh
source bureau/days.sh

# In pipehouse.conf they are meant for other targets.
for setting; do
    [[ ! $setting =~ ^(OUT|FORMAT)=. ]] ||
        misuse "trip-summary only prints, and takes no ${setting%%=*}. For a workbook, use the target bulletin with OUT=FILE.xlsx"
done
scratch=$(mktemp -d)
: >"$scratch/doubts"
first=$FROM last=$TO title=$FROM..$TO WEIGHTS_FILE=''
find_days

folders=()
for day in $(pipehouse ask days); do
    [ -d "$(pipehouse ask path "dws_visitor_d/$day")" ] || fail "the trips of $day are not built. Build them with the target trips"
    folders+=("$(pipehouse ask intact "dws_visitor_d/$day")")
done
((${#counted[@]})) || fail "the trips of $(spans "${missing[@]}") have no data"
note_days

summed=arrivals,nights,same_day_trips,overnight_trips
shown=arrivals,visitors,nights,same_day_trips,overnight_trips
columns=level,zone_id,$shown,mean_hours
[ "$SUPPRESS" = 0 ] || columns+=,hidden
if [ "$(doubts_in 2)" ]; then
    columns+=,standing,note
elif [ "$(period_standing)" = provisional ]; then
    say 'these figures are provisional: later days may revise them'
fi

groupcount --by level,zone_id --distinct visitors=visitor "${folders[@]}" |
    tsv-map --const "day=$(period_cell "${present[@]}")" | round_cells zone_id visitors >"$scratch/people"
days_of dws_visitor_d "${counted[@]}" | sum_by day,level,zone_id "$summed,hours" | round_cells zone_id "$summed" |
    tsv-union - "$scratch/people" | sum_days level,zone_id "$shown" | hide_small "$shown" people | add_standing |
    tsv-map --calc "hidden=nullif(concat_ws(',', $(hidden_among "$shown"), if(hides_mean_hours > 0, 'mean_hours', NULL)), '')" \
        --keep "$columns" >"$scratch/summary"
print_figures "$scratch/summary"
