/* The customary stay points: a row per user and cell, from the first sighting there to the last. */
#pragma once

#include "groups/shuffle.h"
#include "steps/step.h"

typedef struct {
    size_t mdn, start_time, grid_id, county_id; /* columns */
    Shuffle *cells;
} Points;

void points_open(Points *points, Step *step);
void points_take(const Points *points, Batch *batch);
void points_finish(Points *points);
