/* Which rule decided what, for the one user who is being explained. */
#pragma once

#include "track/spot.h"

#define STORY_COLUMNS "time,what,grid_id,county_id,why"

/* Set it before any thread starts, and let only one user's rows through. */
extern bool story_wanted;

/* Does nothing unless the story is wanted. */
PRINTF(4, 5) void tell(Instant time, const char *what, const Spot *spot, const char *why, ...);

void put_story(Rows *out); /* all that was told, in time order */
