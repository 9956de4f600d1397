/* Adds records to a table, and combines those whose key is there. The fold functions return how
 * many were there. */
#pragma once

#include "groups/merge.h"
#include "steps/batch.h"

enum { CACHED_TABLE = 128 << 10 };

size_t fold_records(const Store *store, Table *table, const Buf *records);

/* Quicker for a table that stays in the cache. */
size_t fold_at_once(const Store *store, Table *table, const Buf *records);

/* Adds a record with a zeroed value, and returns its offset. The key has slack. */
static inline size_t append_blank(Buf *records, Str key, size_t value_length)
{
    size_t offset = records->n;
    char *value = record_push(records, 0, key.n, value_length)->bytes;
    memset(value, 0, value_length);
    copy_with_slack(value + value_length, key);
    return offset;
}

/* Gives the offset of each key's record, which is added as a blank one if need be. */
size_t fold_keys(Table *table, const Str *keys, size_t n, size_t value_length, size_t *offsets);
