#!/usr/bin/env bash
# AREAS VISITORS VISITS: the visitors of each area in each hour.
set -euo pipefail
areas=$1 visitors=$2 visits=$3
work=$(mktemp -d)
trap 'rm -r -- "$work"' EXIT

# Makes of each row one for every hour from its `first` to its `last`.
each_hour() {
    join-dim --dim "$work/hours" --key first,last --duplicates all
}

awk -v OFS='\t' 'BEGIN {
    print "first", "last", "hour"
    for (first = 0; first < 24; first++)
        for (last = first; last < 24; last++)
            for (hour = first; hour <= last; hour++)
                print first, last, hour
}' >"$work/hours"

join-dim --semi --dim "$visitors" --key mdn,scenic_id "$visits" |
    tsv-map --calc 'first=hour(first_time)' --calc 'last=hour(last_time)' --keep mdn,scenic_id,first,last |
    each_hour | groupcount --by scenic_id,hour --distinct visitors=mdn >"$work/counts"

tsv-map --const first=0 --const last=23 "$areas" | each_hour |
    join-dim --left --dim "$work/counts" --key scenic_id,hour |
    tsv-map --default visitors:0 --keep scenic_id,name,hour,visitors
