/* One user's stays, found as the clean sightings come. A zeroed Stays is empty. */
#pragma once

#include "track/spot.h"

typedef struct {
    Instant first, last;
    Spot spot;
} Stay;

typedef ARRAY(Stay) StayList;

typedef struct {
    Spot anchor; /* where it began; no place if there is no stay */
    Instant first;
    Sighting last;
} OpenStay;

typedef struct {
    SightingList run; /* near the first of them, but too short a time for a stay */
    OpenStay open;
    WeightList cells; /* the open stay's seconds */

    StayList found; /* those that the last round closed, then the open one as it stands */
    size_t closed;  /* how many of those */
} Stays;

/* A round: these sightings follow the earlier ones, and no other will be timed before `known`. */
void stays_take(Stays *stays, const SightingList *sightings, Instant known);

#define STAY_COLUMNS "mdn,first_time,last_time,minutes,grid_id,county_id,longi,lati"

void put_stay(Rows *out, Str user, const Stay *stay); /* leaves the row open */

void stays_clear(Stays *stays); /* keeps the memory */
void stays_free(Stays *stays);
