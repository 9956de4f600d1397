/* A user's recent trips, in enough detail to follow them again when more is known. Each trip is a
 * BEGAN, some SEEN, and an ENDED unless it is open; only the last can be open.
 *
 * Without a home nobody can tell what is a trip. The sightings of such a time are kept in the same
 * way, after a WAITS in place of the BEGAN. */
#pragma once

#include "track/spot.h"

enum { BEGAN, SEEN, ENDED, WAITS };

/*          time        seconds                       spot       stayed
 * BEGAN    the trip's  0                             its home   1 if it began with a stay
 * SEEN     the first   to the last sighting there    the first  seconds of stay, up to the last
 * ENDED    the trip's  to the last day with its rows no place   1 if it ended with a stay */
typedef struct {
    int64_t kind;
    Instant time, seconds;
    Spot spot;
    int64_t stayed;
} Entry;

typedef ARRAY(Entry) Diary;

/* Whether the last trip is open. A trip from a state of format 1 or 2 is in no diary. */
static inline bool diary_is_open(const Diary *diary)
{
    return diary->n && ARRAY_LAST(diary)->kind != ENDED;
}

static inline Instant entry_end(const Entry *entry)
{
    return entry->time + entry->seconds;
}

/* Adds a sighting to the open trip. A stay takes an entry a day, and a ride one in ten minutes. */
void diary_add(Diary *diary, const Sighting *sighting, Instant stay_first);

/* These two are for a user who is on no trip. */
void diary_wait(Diary *diary, const Sighting *sighting, Instant stay_first);
void diary_end_wait(Diary *diary, Instant known); /* if one is open */

void diary_drop_open(Diary *diary);

/* The entry after the last one of the trip that begins at `first`. */
const Entry *diary_next_trip(const Diary *diary, const Entry *first);

/* Drops the trips that ended before this time, and the sightings that have waited since then. */
void diary_forget(Diary *diary, Instant time);
