#!/usr/bin/env bash
# DAY OUT TRIPS VISITORS FLOWS PRESENCE REVISIONS...: the day's first rows, with all that later days
# have shown about it, as tables in OUT.
# rows: checked
set -euo pipefail
day=$1 out=$2 trips=$3 visitors=$4 flows=$5 presence=$6 revisions=("${@:7}")
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

trip_columns=mdn,first_time,last_time,hours,max_distance,nights,transit_nights,home_county_id,main_county_id
stop=mdn,trip_time,home_county_id,level,zone_id
visitor_columns=$stop,max_distance,arrivals,visitor,nights,same_day_trips,overnight_trips,hours,seen_hour,closed_hour
flow_columns=mdn,level,kind,from_zone_id,to_zone_id

# A file for each kind of change that the day has.
tsv-where --is "day:$day" "${revisions[@]}" \
    --then tsv-map --calc 'trip_time=coalesce(trip_time, first_time)' \
    --then tsv-route --by change --into "$work/{}.found"

if [[ -e $work/warm-up.found && ! -e $work/warmed-up.found && ${PIPEHOUSE_TALLY-} ]]; then
    printf '%b\n' 'note\ttripfind\twarm-up: habits may count as trips\t1' 'step\ttripfind\tpipe\t0\t0\t0\t0\t0' >"$PIPEHOUSE_TALLY/warm-up"
fi

# What was added to a trip falls too, if the trip was taken back on a later day.
added=found
if [[ -e $work/take-back.found ]]; then
    added=kept
    groupcount --by mdn,trip_time --greatest taken_back=found_day "$work/take-back.found" >"$work/taken"
    join-dim --left --dim "$work/taken" --key mdn,trip_time "$work"/*.found \
        --then tsv-where --test 'taken_back IS NULL OR datediff(found_day, taken_back) >= 0' \
        --then tsv-route --by change --into "$work/{}.kept"
fi

# standing FIRST_ROWS TRIP_TIME COLUMNS [--then FILTER...]: the rows of the trips that were not taken back.
standing() {
    if [[ -e $work/taken ]]; then
        join-dim --anti --dim "$work/taken" --key "mdn,$2=trip_time" --keep "$3" "$1" "${@:4}"
    else
        tsv-map --keep "$3" "$1" "${@:4}"
    fi
}

# new CHANGE COLUMNS: the rows that revisions add to a table.
new() {
    [[ ! -e $work/$1.$added ]] || tsv-map --keep "$2" --omit-header "$work/$1.$added"
}

{ standing "$trips" first_time "$trip_columns"; new trip "$trip_columns"; } >"$out/dws_trip_d.tsv"
{ standing "$flows" trip_time "$flow_columns"; new flow "$flow_columns"; } >"$out/dws_flow_d.tsv"

# The end of a trip, or a night, may be added to a row that is there already.
if [[ -e $work/visitor.$added ]]; then
    standing "$visitors" trip_time "$visitor_columns" \
        --then join-dim --semi --dim "$work/visitor.$added" --key mdn --unmatched "$out/dws_visitor_d.tsv" >"$work/old"
    tsv-union "$work/old" "$work/visitor.$added" \
        --then groupcount --by "$stop" --max max_distance=max_distance --sum arrivals=arrivals --greatest visitor=visitor \
        --sum nights=nights --sum same_day_trips=same_day_trips --sum overnight_trips=overnight_trips \
        --sum hours=hours --min seen_hour=seen_hour --min closed_hour=closed_hour \
        --omit-header >>"$out/dws_visitor_d.tsv"
else
    standing "$visitors" trip_time "$visitor_columns" >"$out/dws_visitor_d.tsv"
fi

if [[ -e $work/presence.found ]]; then
    tsv-union "$presence" "$work/presence.found" \
        --then groupcount --by county_id,hour --sum residents=residents --sum visitors=visitors --sum others=others \
        --then tsv-sort --by county_id,hour:num
else
    tsv-union "$presence"
fi >"$out/ads_presence_h.tsv"
