/* The targets person and erase. Both go through every folder that may hold people, and a process
 * of its own deals with each: see sweep.h. The ids are remembered first, and
 * each folder changes in one step. So a kill leaves a sound warehouse, and erase can be run again.
 */
#pragma once

#include <stdbool.h>

bool person(void);
bool erase(void);

void warn_of_unfinished_erasure(void);
