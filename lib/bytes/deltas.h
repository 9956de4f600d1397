/* A transactional Hive table has a folder for each range of writes: base_LAST for all up to LAST,
 * delta_FIRST_LAST, and delete_delta_FIRST_LAST. More may follow the numbers. Hive's compactor
 * merges such folders into a new one, and removes the old ones only later. */
#pragma once

#include "bytes/names.h"

bool is_delta_name(const char *name); /* of any of the three kinds */

/* Whether one of a folder's deltas has replaced this entry of it. */
bool is_compacted(const char *name, const Names *deltas);
