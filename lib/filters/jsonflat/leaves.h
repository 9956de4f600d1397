/* A column for every leaf of the documents, in the order in which they first appear. The columns
 * are known only when the input has ended, so the rows wait in TMPDIR until then. */
#pragma once

#include "flatten.h"

typedef struct Leaves Leaves;

Leaves *leaves_new(Plan *plan, size_t threads);

/* A Filter's take, commit and finish. The last calls step_output. */
void leaves_take(Leaves *leaves, Batch *batch);
void leaves_commit(Leaves *leaves, Block *block);
void leaves_finish(Leaves *leaves, Step *step);
