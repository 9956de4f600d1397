/* One user's sightings made fit to judge: one a second, without spikes or ping-pong. What later
 * sightings could still change is held back, so the result does not depend on where the rounds
 * are cut. A zeroed Cleaner is empty. */
#pragma once

#include "track/spot.h"

#define FOREVER (INT64_MAX / 2)

typedef enum { REPEATS, RIVALS, SPIKES, PINGPONGS, FLAWS } Flaw;

extern const char *const FLAW_NAMES[FLAWS];

/* Each Buf is of Sighting, and feeds the next. */
typedef struct {
    Buf ahead;     /* as they came, in any order; the caller adds to it */
    Buf unchecked; /* the last that was no spike, then those that may be one */
    Buf unsettled; /* the last clean one, then those that may be ping-pong */
    Buf clean;     /* of the last round, in time order */

    Sighting previous; /* the last clean one before that round; of no place if there is none */
    uint64_t flaws[FLAWS];
} Cleaner;

/* A round: all sightings before the horizon have come. Returns the time before which all are now
 * clean. A horizon of FOREVER holds nothing back. */
Instant clean_until(Cleaner *cleaner, Instant horizon);
