/* A user's track, followed into trips. */
#pragma once

#include "gap.h"
#include "ledger.h"
#include "presence.h"
#include "trip.h"
#include "trip_rows.h"

/* The rules that a setting turns off. The manifest counts the users whom each has touched. */
typedef enum {
    RULE_MOVE,
    RULE_REGULAR,
    RULE_TOWERS,
    RULE_ROAD,
    RULE_NEWCOMER,
    RULE_DEVICE,
    RULE_ENDS,
    RULE_GAP_STAY,
    RULE_UNSEEN_NIGHT,
    RULE_LOST_DAY,
    RULE_LEAVING,
    RULE_REVISION,
    RULE_COUNT
} Rule;

extern const char *const RULE_NAMES[RULE_COUNT];
extern const char *const POSITION_NAMES[];

typedef struct {
    Track track;
    Trip trip;
    Diary diary;
    Losses losses;
    VisitorHoursList visitor_hours;
    Instant since;        /* the midnight from which the user has been followed day upon day */
    Instant habits_since; /* the same, unless a state of format 1 came between */

    /* The day that is being followed, and the home on it. They are the track's, unless an earlier
     * day is being revised. */
    Day day;
    Spot home;
    bool is_revising;

    bool daily;
    bool learns;              /* what later days show of places revises trips */
    bool is_flushing;         /* the input has ended, so a trip that ends now is not sure to have */
    Ledger ledger;            /* takes the rows of a daily run */
    TripRows found;           /* takes those of any other */
    const Presence *presence; /* NULL if nobody is counted */
    VisitorPeriodList visitor_periods;       /* from the trips that have been reported */
    Usual explained;                         /* the places that were last explained */
    unsigned rules_applied, rules_explained; /* a bit for each Rule: of the user, and of the day */
} Traveller;

/* Takes the sightings of the track's last round, and writes the trips that end. */
void find_trips(Traveller *traveller);

void traveller_free(Traveller *traveller);

/* The steps of find_trips, for revise.c. */

TripEnd find_end(Traveller *traveller, const Sighting *outside, const Sighting *inside);
void begin_trip(Traveller *traveller, const Sighting *first, TripEnd start);

/* The sighting is in a stay that began at `stay_first`, which is its own time if it is in none. */
void continue_trip(Traveller *traveller, const Sighting *next, Instant stay_first);

void return_from_trip(Traveller *traveller, const Sighting *next, Position position);

/* Ends the open trip if the user was outside the feed's area until this sighting. */
bool end_if_left(Traveller *traveller, const Sighting *next);

/* Ends the open trip and begins another, if the user slept at home before this sighting. */
void split_if_home_between(Traveller *traveller, const Sighting *next);

/* `known` is when the sightings showed that it had ended. */
void end_trip(Traveller *traveller, TripEnd end, const char *why, Instant known);

/* Reports what the open trip, if there is one, has added on the traveller's day. */
void close_day(Traveller *traveller);
