#!/usr/bin/env bash
# Print each zone's arrivals, visitors, nights and trips for the days FROM to TO together.
set -euo pipefail
source engine/messages.sh
source engine/lock.sh

[ -d "$WAREHOUSE" ] || fail "there is no warehouse $WAREHOUSE"
share_warehouse
folders=()
for day in $(partition days); do
    folders+=("$(partition path "dws_visitor_d/$day")")
    [ -d "${folders[-1]}" ] || fail "the trips of $day are not built. Build them with the target trips"
    ! grep -q $'^note\ttripfind\twarm-up' "${folders[-1]}/_manifest" || warm_up=$day
done
[ -z "${warm_up-}" ] || say "warning: up to $warm_up history was too short to know commuters, who count as visitors"

# Same-day and overnight trips nearly add up to arrivals, so neither is shown without the other.
suppress() {
    [ "$SUPPRESS" = 1 ] || exec cat
    tsv-suppress --up-to "$SUPPRESS_UP_TO" --people visitors --count arrivals,nights,same_day_trips,overnight_trips \
        --with same_day_trips,overnight_trips,mean_hours
}

bash trips/ads_visitor_d.sh --mean mean_hours=hours "${folders[@]}" | suppress |
    if [ -t 1 ]; then tsv-export --to table; else cat; fi
