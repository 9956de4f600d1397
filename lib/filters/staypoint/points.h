/* The customary stay points: a row per user and cell, from the first sighting there to the last. */
#pragma once

#include "track/feed.h"

#define POINT_COLUMNS "mdn,longi,lati,grid_id,county_id,duration,grid_first_time,grid_last_time"

Reduce write_points; /* its context is the feed */
