/* Which rule decided what, for the one user who is being explained. */
#pragma once

#include "track/spot.h"

#define EXPLANATION_COLUMNS "time,what,grid_id,county_id,why"

/* Whether this thread follows such a user; see track_open. */
extern _Thread_local bool explaining;

/* Does nothing unless a user is being explained. */
PRINTF(4, 5) void explain(Instant time, const char *what, const Spot *spot, const char *why, ...);

void put_explanation(Rows *out); /* all that was noted, in time order */
