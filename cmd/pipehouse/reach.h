/* A script may read a table only through its arguments. One that finds a table by its path would
 * not be built again when that table changes. */
#pragma once

#include "job.h"

/* "FILE:LINE: ..." if the job's script or adapter names a table that is not its input; or NULL. */
const char *find_unlisted_input(const Job *job);

/* True if its script knows where the warehouse is, so its inputs must be published first. */
bool reaches_into_warehouse(const Job *job);
