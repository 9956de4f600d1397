/* Estimates for the time between two sightings of a user. */
#pragma once

#include "diary.h"
#include "holes.h"

/* Whether the user was unseen for longer than a trip allows, not counting lost time. The last
 * sighting is of no place if there is none, and the next if it has not come yet. */
bool is_long_gap(const Losses *losses, const Sighting *last, const Sighting *next);

/* Whether the user, on the diary's open trip, was outside the feed's area until this sighting. */
bool has_left_area(const Diary *diary, const Sighting *next, const Losses *losses,
                   const Coverage *coverage);

/* Whether the user went home for the night between two sightings of a trip. */
bool has_slept_at_home(const Sighting *last, const Sighting *next, const Spot *home,
                       const History *history, const Losses *losses);

/* The seconds between two sightings that the way from one to the other does not need; 0 if they
 * are too few for a stay. */
Instant spare_time(const Sighting *last, const Sighting *next);

typedef struct {
    Instant time;
    bool in_lost_time;
} TripEnd;

/* When the user left or re-entered the usual environment, between a sighting outside it and one
 * inside it. Either may be the earlier. */
TripEnd estimate_end(const Sighting *outside, const Sighting *inside, const Spot *home,
                     const Losses *losses);
