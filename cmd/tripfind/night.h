/* Whether a trip has a night, and which zone it goes to. */
#pragma once

#include "trip.h"

/* Takes the time from the trip's last sighting to its next; the arguments are trip_extend's. */
void nights_extend(Trip *trip, const Sighting *next, Instant stay_first);

void nights_finish(Trip *trip); /* the trip has ended, perhaps before its night did */

/* Counts the night in progress if no later sighting could change it, so that it is reported on its
 * own morning even if the user is not seen again that day. */
void nights_hasten(Trip *trip);
