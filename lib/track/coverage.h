/* The area that a feed covers: the squares of 0.1 degree in which anyone was seen on a day.
 * Threads may add to it at the same time. Days that lie 64 apart are not told apart. */
#pragma once

#include <stdatomic.h>

#include "place/grid.h"
#include "values/instant.h"

enum { SQUARE = 1000, SQUARE_COLUMNS = 1801, SQUARE_ROWS = 901 };

typedef struct {
    /* For each day, a bit for each square. */
    _Atomic uint64_t squares[64][SQUARE_ROWS][SQUARE_COLUMNS / 64 + 1];
} Coverage;

static inline void coverage_add(Coverage *coverage, Grid grid, Day day)
{
    Point corner = {(int32_t)(grid / 100000000), (int32_t)(grid % 100000000 / 100)};
    _Atomic uint64_t *squares =
        &coverage->squares[day & 63][corner.y / SQUARE][corner.x / SQUARE / 64];
    uint64_t bit = (uint64_t)1 << corner.x / SQUARE % 64;
    if (!(atomic_load_explicit(squares, memory_order_relaxed) & bit))
        *squares |= bit;
}

/* Whether the land on one side of a point is well covered, and that on the other not at all. So a
 * feed of a few scattered places has no edge. */
bool is_at_edge(const Coverage *coverage, Point point, Day day);
