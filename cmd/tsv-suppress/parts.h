/* Hiding more than the small counts, so that none can be had from a total by subtraction. */
#pragma once

#include "bytes/str.h"

/* A count among those of one group: its total, or a part of that under some indicator. */
typedef struct {
    Str indicator, value;
    uint64_t count;
    bool is_total, hidden;
    const void *row; /* the caller's */
} Cell;

/* Given cells in which the counts up to `most` are hidden, hides the others that must be.
 * It reorders the cells; which of them it hides does not depend on their order. */
void protect_parts(Cell *cells, size_t n, uint64_t most);
