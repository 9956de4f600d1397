/* How many people are in each county at each full hour of a day. */
#pragma once

#include "track/track.h"

/* While a trip lasted, the user was a visitor in this county. */
typedef struct {
    Instant first, last;
    Zone county;
} VisitorPeriod;

typedef ARRAY(VisitorPeriod) VisitorPeriodList;

/* The hours of a day at which a trip made the user a visitor in a county. */
typedef struct {
    Instant trip_first, midnight;
    int64_t county;
    int64_t hours; /* a bit for each */
} VisitorHours;

typedef ARRAY(VisitorHours) VisitorHoursList;

/* One thread's way to the counts. */
typedef struct {
    Shuffle *counts;
    size_t worker;
} Presence;

Shuffle *presence_new(Command *command, size_t memory);

/* Counts a user on the track's day, and adds to the user's hours as a visitor. */
void presence_add(const Presence *presence, const Track *track, const VisitorPeriodList *periods,
                  VisitorHoursList *counted);

/* A trip was taken back, and these periods are left of it. At its other hours the user is moved
 * from the visitors to the residents or the others. */
void presence_revise(const Presence *presence, VisitorHoursList *counted, Instant trip_first,
                     const VisitorPeriodList *periods, Zone home);

void presence_forget(VisitorHoursList *counted, Day oldest); /* the days before it */

/* Which of the command's outputs take today's rows and the changes to earlier days. Either may be
 * NOT_FOUND. */
typedef struct {
    Day today;
    size_t rows, revisions;
} PresenceOutputs;

/* Writes by county and hour, and frees the shuffle. */
void presence_write(Shuffle *counts, PresenceOutputs outputs);
