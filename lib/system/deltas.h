/* A transactional Hive table has a folder for each range of writes: base_LAST for all up to LAST,
 * delta_FIRST_LAST, and delete_delta_FIRST_LAST. More may follow the numbers. Hive's compactor
 * merges such folders into a new one, and removes the old ones only later. */
#pragma once

#include "bytes/names.h"

bool is_delta_name(const char *name); /* of any of the three kinds */

/* Adds those entries of a folder that one of its deltas has replaced. */
void find_compacted(Names *compacted, const Names *entries, const Names *deltas);
