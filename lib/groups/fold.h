/* Adds records to a table, and combines those whose key is there. Both functions return how many
 * were combined. */
#pragma once

#include "groups/merge.h"

size_t fold_records(const Store *store, Table *table, const Buf *records);

/* Quicker for a table that stays in the cache. */
size_t fold_at_once(const Store *store, Table *table, const Buf *records);
