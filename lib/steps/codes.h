/* Columns of a batch as times and places. Each is parsed once, however many steps ask. */
#pragma once

#include "steps/batch.h"

/* These two have 0 for a field that is no such id. */
const Grid *batch_grids(Batch *batch, size_t column);
const Zone *batch_counties(Batch *batch, size_t column);

const TimeSpan *batch_spans(Batch *batch, size_t column); /* or NO_SPAN */
