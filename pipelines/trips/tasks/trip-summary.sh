#!/usr/bin/env bash
# Print each zone's arrivals, visitors, nights and trips for the days FROM to TO together.
# lock: shared
set -euo pipefail
source engine/messages.sh
source dims/zones.sh
source trips/warm-up.sh

# In pipehouse.conf they are meant for other targets.
for setting; do
    [[ ! $setting =~ ^(OUT|FORMAT)=. ]] ||
        misuse "trip-summary only prints, and takes no ${setting%%=*}. For a workbook, use the target bulletin with OUT=FILE.xlsx"
done
folders=()
for day in $(pipehouse ask days); do
    folders+=("$(pipehouse ask path "dws_visitor_d/$day")")
    [ -d "${folders[-1]}" ] || fail "the trips of $day are not built. Build them with the target trips"
    ! is_warming_up "${folders[-1]}" || warm_up=$day
done
[ -z "${warm_up-}" ] || say "warning: up to $warm_up history was too short to know commuters, who count as visitors"

suppress() {
    [ "$SUPPRESS" = 1 ] || exec cat
    local counts=arrivals,visitors,nights,same_day_trips,overnight_trips
    tsv-map --const indicator=total --const value=all --const upper_value=all --const priority=0 \
        --calc "upper_id=$(zone_above zone_id)" |
        bash dims/hide.sh --count "$counts" --people visitors --with mean_hours \
            --row-sum visitors=arrivals --row-sum arrivals=same_day_trips,overnight_trips |
        tsv-map --keep "level,zone_id,$counts,mean_hours,hidden"
}

bash trips/ads_visitor_d.sh --mean mean_hours=hours "${folders[@]}" | suppress |
    if [ -t 1 ]; then tsv-export --to table; else cat; fi
