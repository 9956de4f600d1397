/* Estimates for the time between two sightings of a user. */
#pragma once

#include "track/days.h"
#include "track/spot.h"

/* The seconds of a period that lie in days which the feed lacks, up to their limit. */
Instant lost_time(const History *history, Instant from, Instant to);

/* The seconds between two sightings that the way from one to the other does not need; 0 if they
 * are too few for a stay. */
Instant spare_time(const Sighting *last, const Sighting *next);

typedef struct {
    Instant time;
    bool in_lost_day;
} TripEnd;

/* When the user left or re-entered the usual environment, between a sighting outside it and one
 * inside it. Either may be the earlier. */
TripEnd estimate_end(const Sighting *outside, const Sighting *inside, const Spot *home,
                     const History *history);
