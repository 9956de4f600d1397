/* A user's track, followed into trips. */
#pragma once

#include "presence.h"
#include "track/track.h"
#include "trip.h"

typedef enum { TRIPS, STAYS, PLACES, VISITORS, FLOWS, PRESENCE, STATE, TABLES } TableKind;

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
    RULE_LOST_DAY,
    RULE_COUNT
} Rule;

extern const char *const RULE_NAMES[RULE_COUNT];

typedef struct {
    Track track;
    Trip trip;
    Instant since;        /* the midnight from which the user has been followed day upon day */
    Instant habits_since; /* the same, unless a state of format 1 came between */

    bool daily;
    Rows *out[TABLES]; /* for a table that is not wanted, rows that the caller throws away */
    VisitorPeriodList visitor_periods;       /* from the trips that have been reported */
    Usual explained;                         /* the places that were last explained */
    unsigned rules_applied, rules_explained; /* a bit for each Rule: of the user, and of the day */
} Traveller;

/* Takes the sightings of the track's last round, and writes the trips that end. Those are marked
 * as open if `provisional`. */
void find_trips(Traveller *traveller, bool provisional);

/* For the trip that is still open: after a daily run's day, or at the end of the input. */
void report_open_trip(Traveller *traveller);
