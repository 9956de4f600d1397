/* Sorted runs of records, in memory or spilled, read as one. */
#pragma once

#include <stdatomic.h>

#include "bytes/array.h"
#include "groups/table.h"

/* Folds a value into another of the same key and length. The result must not depend on the order
 * in which values meet, since that depends on threads and memory. */
typedef void Combine(void *into, const void *from, const void *context);

typedef struct {
    Combine *combine; /* or NULL, to keep every record */
    const void *context;
    int spool;
    atomic_uint_least64_t spool_size;
    size_t buffer_size; /* for each run that is being read or written */
} Store;

static inline void store_combine(const Store *store, Record *into, const void *from)
{
    if (into->value_length)
        store->combine(into->bytes, from, store->context);
}

typedef struct {
    uint64_t offset, size; /* in the spool */
    unsigned merges;       /* how many its records have been through */
} SpilledRun;

typedef struct {
    uint64_t order;
    const Record *record;
    struct Cursor *cursor;
} MergeHead;

typedef struct {
    Store *store;
    ARRAY(MergeHead) heap; /* of the runs that have records left */
    bool taken, folds;
    Buf folded;
} Merge; /* starts as {store} */

void merge_add_sorted(Merge *merge, Record *const *records, size_t n);
void merge_add_spilled(Merge *merge, SpilledRun run); /* its space is given back once read */

/* NULL at the end. A record lasts until the next call. */
const Record *merge_next(Merge *merge);

/* Writes all that is left, at most `size` bytes, as one run, and frees the merge. */
SpilledRun merge_spill(Merge *merge, uint64_t size);

void merge_free(Merge *merge);
