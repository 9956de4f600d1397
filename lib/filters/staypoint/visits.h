/* Stays: the time that a user really spent in one place, however many cells and days it spans. */
#pragma once

#include "steps/step.h"
#include "track/feed.h"

void find_visits(Feed *feed, Step *step);
