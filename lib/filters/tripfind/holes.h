/* The time that a feed has lost: whole days, and hours in which some or all cities are missing. */
#pragma once

#include "track/feed.h"

typedef struct {
    Instant midnight;
    int64_t city;       /* four digits; 0 for all */
    int64_t hours;      /* a bit for each */
    int64_t is_partial; /* 1 if only one of several feeds is lost */
} Hole;

typedef ARRAY(Hole) HoleList;

typedef struct {
    const History *history;
    HoleList holes;
} Losses;

/* Those of the feed's own day, from rows with hour, city_id and perhaps feed. Without files it does
 * nothing. */
void holes_read(HoleList *holes, Feed *feed, const Names *files);

/* The seconds between two sightings, in either order, in which the user could not be seen; up to
 * their limit. A sighting of no place may be in any city. */
Instant lost_time(const Losses *losses, const Sighting *a, const Sighting *b);

/* The same, without the holes of one feed, in which most users can still be seen. */
Instant wholly_lost_time(const Losses *losses, const Sighting *a, const Sighting *b);

/* Keeps the holes that may lie in the gap after a user's last sighting. A user on a trip may have
 * gone on to any city. */
void holes_forget(Losses *losses, const Sighting *last, bool is_on_trip);
