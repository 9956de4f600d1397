#!/usr/bin/env bash
# TABLE DAY: that partition of an ADS table, with its small counts hidden.
set -euo pipefail
source engine/messages.sh
table=$1 day=$2

suppress() {
    tsv-suppress --up-to "$SUPPRESS_UP_TO" "$@"
}

# rows TABLE [OPTION...]: its rows through tsv-map, marked with its name.
rows() {
    local folder
    folder=$(partition path "$1/$day")
    [ -d "$folder" ] || fail "$1/$day is not built"
    tsv-map --const "table=$1" "${@:2}" "$folder"
}

# A zone's arrivals are the total of its indicators and of its flows from home. Whatever one table
# hides of them the others must not give away, so the three are judged as one.
arrivals() {
    local stack
    stack=$(mktemp -d)
    # shellcheck disable=SC2064
    trap "rm -r ${stack@Q}" EXIT
    rows ads_visitor_d --const indicator=total --const value=all --default users=visitors:0 >"$stack/totals"
    rows ads_visitor_profile_d >"$stack/indicators"
    rows ads_flow_d --rename zone_id=to_zone_id,indicator=kind,value=from_zone_id,arrivals=trips |
        tsv-where --is indicator:home >"$stack/homes"
    tsv-union "$stack" |
        suppress --count arrivals --people users --parts indicator,value --by level,zone_id |
        tsv-where --is "table:$table"
}

case $table in
ads_visitor_d)
    arrivals | tsv-map --keep level,zone_id,arrivals,visitors,nights,same_day_trips,overnight_trips |
        suppress --people visitors --count arrivals,nights,same_day_trips,overnight_trips
    ;;
ads_visitor_profile_d)
    arrivals | tsv-map --keep level,zone_id,indicator,value,arrivals | suppress --count arrivals
    ;;
ads_flow_d)
    {
        arrivals | tsv-map --keep level,kind=indicator,from_zone_id=value,to_zone_id=zone_id,trips=arrivals,users
        rows ads_flow_d | tsv-where --is kind:onward | tsv-map --drop table --omit-header
    } | suppress --count trips --people users --with users
    ;;
ads_presence_h)
    rows ads_presence_h --drop table | suppress --count residents,visitors,others
    ;;
*) fail "pipelines/trips/suppress.sh does not say how to suppress $table" ;;
esac
