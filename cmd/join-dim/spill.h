/* The join of a dimension that does not fit in memory. Both sides are shuffled by key and joined
 * a key at a time; a second shuffle puts the result back in input order. */
#pragma once

#include "groups/shuffle.h"
#include "join.h"

typedef struct Spill Spill;

/* Takes over, and frees, what has been loaded so far. */
Spill *spill_start(Command *command, const Join *join, Table *dimension);

/* All of the dimension comes first, in order. */
void spill_dimension_row(Spill *spill, uint64_t hash, Str key, Str taken, Origin origin);

/* key.s is NULL for a key that matches nothing. */
void spill_row(Spill *spill, Block *block, uint32_t line, uint64_t hash, Str key, Str row);

void spill_finish(Spill *spill);
