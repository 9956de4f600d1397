/* The rows that a trip gives, once it counts. */
#pragma once

#include "trip.h"

#define TRIP_COLUMNS \
    "mdn,first_time,last_time,hours,max_distance,nights,transit_nights,home_county_id,main_county_id"
#define VISITOR_COLUMNS \
    "mdn,trip_time,home_county_id,level,zone_id,max_distance,arrivals,visitor,nights,same_day_trips,overnight_trips,hours"
#define FLOW_COLUMNS "mdn,level,kind,from_zone_id,to_zone_id"

void put_trip(Rows *out, Str user, const Trip *trip); /* leaves the row open */

/* What the trip adds on the day that began at `midnight`. These mark it as reported, and so are
 * called once a day, in this order. */
void report_flows(Rows *out, Str user, Trip *trip);
void report_visitors(Rows *out, Str user, Trip *trip, Instant midnight, bool closed);
