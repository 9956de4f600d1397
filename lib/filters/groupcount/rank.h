/* Reorders finished rows by one of their fields, largest first and NULL last, and appends their
 * dense rank. Rows that tie keep their order. */
#pragma once

#include "aggregate.h"
#include "groups/shuffle.h"

/* `sequence` grows from row to row; `field` is what `function` made. */
void rank_put(Shuffle *ranking, Block *block, uint64_t sequence, Str row, Function function,
              Str field);
void rank_finish(Shuffle *ranking);
