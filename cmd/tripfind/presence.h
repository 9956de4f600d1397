/* How many people are in each county at each full hour of a day. */
#pragma once

#include "track/track.h"

#define PRESENCE_COLUMNS "county_id,hour,residents,visitors,others"

/* While a trip lasted, the user was a visitor in this county. */
typedef struct {
    Instant first, last;
    Zone county;
} VisitorPeriod;

typedef ARRAY(VisitorPeriod) VisitorPeriodList;

Shuffle *presence_new(Command *command, size_t memory);

/* Counts a user on the track's day. */
void presence_add(Shuffle *presence, size_t worker, const Track *track,
                  const VisitorPeriodList *visitor_periods);

/* Writes the rows to one of the command's outputs, by county and hour, and frees the shuffle. */
void presence_write(Shuffle *presence, size_t output);
