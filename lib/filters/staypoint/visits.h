/* Stays: the time that a user really spent in one place, however many cells and days it spans. */
#pragma once

#include "track/feed.h"

#define VISIT_COLUMNS STAY_COLUMNS ",open"

Reduce write_visits; /* its context is the feed */
