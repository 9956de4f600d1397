/* A user's track, followed into trips. */
#pragma once

#include "presence.h"
#include "track/track.h"
#include "trip.h"

typedef enum { TRIPS, STAYS, PLACES, VISITORS, FLOWS, PRESENCE, STATE, TABLES } TableKind;

typedef struct {
    Track track;
    Trip trip;
    Instant since; /* the midnight from which the user has been followed day upon day */

    bool daily;
    Rows *out[TABLES]; /* for a table that is not wanted, rows that the caller throws away */
    VisitorPeriodList visitor_periods; /* from the trips that have been reported */
    Usual explained;                   /* the places that were last explained */
} Traveller;

/* Takes the sightings of the track's last round, and writes the trips that end. Those are marked
 * as open if `provisional`. */
void find_trips(Traveller *traveller, bool provisional);

/* For the trip that is still open: after the day of a daily run, or else at the end of the input.
 */
void report_open_trip(Traveller *traveller);
