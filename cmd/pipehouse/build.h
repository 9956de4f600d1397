/* A build, and what it tells the user before and after its jobs. With DRY_RUN=1 it only lists the
 * partitions that it would make, and why. False if it is not complete. */
#pragma once

#include "goals.h"

bool build(const Request *request);

bool daily(void);
bool backfill(void);
