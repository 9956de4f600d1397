/* Cleans one user's sightings: at most one a second, and no spikes or ping-pong. They come in
 * rounds, usually a day each. What later sightings could still change is held back, so the result
 * does not depend on where a round ends. A zeroed Cleaner is empty. */
#pragma once

#include "track/rules.h"
#include "track/spot.h"

#define FOREVER (INT64_MAX / 2)

typedef enum { REPEATS, CONFLICTS, SPIKES, PINGPONGS, NOISE_KINDS } Noise;

extern const char *const NOISE_NAMES[NOISE_KINDS];

/* Each list feeds the next. */
typedef struct {
    SightingList ahead;     /* as they came, in any order; the caller adds to it */
    SightingList unchecked; /* the last that was no spike, then those that may be one */
    SightingList unsettled; /* the last clean one, then those that may be ping-pong */
    SightingList clean;     /* of the last round, in time order */

    Sighting previous; /* the last clean one before that round; of no place if there is none */
    uint64_t noise_counts[NOISE_KINDS];
} Cleaner;

/* A round: all sightings before `complete_until` have come. Returns the time before which all are
 * now clean. FOREVER holds nothing back. */
Instant clean_until(Cleaner *cleaner, Instant complete_until);

/* Whether the time from one clean sighting to the next was spent at the first one's place. */
static inline bool is_short_step(const Sighting *last, const Sighting *next)
{
    return next->time - last->time <= rules.stay_gap &&
           is_near(&last->spot, &next->spot, rules.work_step_metres);
}

/* Whether a clean sighting of the last round is near the place, which may be no place. */
bool was_seen_near(const Cleaner *cleaner, const Spot *place, double metres);

void cleaner_clear(Cleaner *cleaner); /* keeps the memory */
void cleaner_free(Cleaner *cleaner);
