/* Which zone a night goes to. A night is the seconds spent in each county during its hours. */
#pragma once

#include "track/spot.h"

/* Adds the time between two sightings that lies in the night after this midnight. */
void night_add_step(WeightList *night, const Sighting *last, const Sighting *next,
                    Instant midnight);

/* The zone with most of the night, if that is enough; else 0. It sorts the night. */
Zone night_zone(WeightList *night, Level level, Instant enough);
