/* A trip in progress, with its visits and nights. It keeps a total for each zone and no sightings,
 * so a long one is hardly larger than a short one. A zeroed Trip is none.
 *
 * What is saved from day to day is made of Spots and 64-bit numbers alone; see state.c. */
#pragma once

#include "groups/table.h"
#include "track/spot.h"

/* The consecutive sightings in the zone that the user is in, at one level. */
typedef struct {
    int64_t zone; /* 0 if unknown */
    Instant first;
    int64_t stayed;           /* 1 once it has had enough of a stay */
    int64_t last_destination; /* perhaps this zone; 0 before the first */
} Visit;

enum { TRANSIT, ARRIVED, REPORTED }; /* a zone's status; the last two are destinations */

/* All that the trip has had of one zone. */
typedef struct {
    int64_t level, zone, status;
    int64_t seconds, metres;
    int64_t nights; /* not yet reported */
    Instant last;
    Instant shown; /* when it was first seen as a destination since the last report; not saved */
} Stop;

/* A night that a stop has had since the last report. */
typedef struct {
    size_t stop;
    Instant mark;
} Night;

/* From one destination to the next. */
typedef struct {
    int64_t level, from, to, reported;
} Move;

typedef struct {
    Spot home; /* when it began; a newcomer's has no cell, and perhaps no county */
    Instant first;
    Sighting last; /* of no place if there is no trip */
    int64_t metres, stayed;
    int64_t nights, transit_nights;
    int64_t night_stayed, night_counted; /* 1 if so, of the night in progress */
} TripSummary;

typedef struct {
    Grid from, to;
    int64_t metres;
} Measure;

typedef struct {
    TripSummary summary;
    Visit visits[LEVELS];
    ARRAY(Stop) stops;
    ARRAY(Move) moves;
    WeightList night;             /* the seconds of the night in progress, by place */
    ARRAY(Night) nights;          /* not saved */
    Instant shown;                /* when it was first seen to count, like a stop's */
    Table stop_index, move_index; /* of long lists only; see index_of */
    Measure measured;             /* the last, since the next sighting is often in the same cell */
} Trip;

static inline bool trip_is_open(const Trip *trip)
{
    return trip->summary.last.spot.grid != 0;
}

void trip_begin(Trip *trip, const Sighting *start, const Spot *home);

/* Adds a sighting. It is in a stay that began at `stay_first`, which is its own
 * time if it is in none. */
void trip_extend(Trip *trip, const Sighting *sighting, Instant stay_first, const Spot *home);

/* The trip went on at its last place until this time, unseen. `stayed` makes that a stay. */
void trip_prolong(Trip *trip, Instant time, bool stayed);

/* Counts the night in progress if no later sighting could change it, so that it is reported on its
 * own morning even if the user is not seen again that day. */
void trip_count_night_early(Trip *trip);

/* No sighting will follow: settles the last night and visits. */
void trip_finish(Trip *trip);

bool trip_counts(const Trip *trip);
Zone trip_main_destination(const Trip *trip); /* or 0 */

void trip_clear(Trip *trip); /* keeps the memory */
void trip_free(Trip *trip);
