/* Sorted runs of records, in memory or spilled, read as one. */
#pragma once

#include <stdatomic.h>

#include "groups/sort.h"

/* Folds a value into another of the same key and length. The result must not depend on the order
 * in which values meet, since that depends on threads and memory. */
typedef void Combine(void *into, const void *from, const void *context);

typedef struct {
    Combine *combine; /* or NULL, to keep every record */
    const void *context;
    int spool;
    atomic_uint_least64_t spool_size;
    size_t buffer_size; /* for each run that is being read or written */
    RecordList borders; /* where each piece but the first begins; fixed before the first spill */
} Store;

/* A place in the spool. Runs share no page, so that each can be given back whole. */
static inline uint64_t store_reserve(Store *store, uint64_t size)
{
    enum { PAGE = 4096 };
    return atomic_fetch_add(&store->spool_size, (size / PAGE + 1) * PAGE);
}

static inline void store_combine(const Store *store, Record *into, const void *from)
{
    if (into->value_length)
        store->combine(into->bytes, from, store->context);
}

typedef struct {
    uint64_t offset, size; /* in the spool */
    uint64_t *cuts;        /* where each piece begins within it, and the last one ends */
    unsigned merges;       /* how many its records have been through */
} SpilledRun;

static inline SpilledRun run_piece(const SpilledRun *run, size_t piece)
{
    return (SpilledRun){.offset = run->offset + run->cuts[piece],
                        .size = run->cuts[piece + 1] - run->cuts[piece]};
}

typedef struct {
    uint64_t order;
    const Record *record;
    size_t cursor;
} MergeHead;

typedef struct {
    Store *store;
    ARRAY(struct Cursor) cursors;
    ARRAY(MergeHead) heap; /* of the runs that have records left */
    bool taken, folds;
    Buf folded;
} Merge; /* starts as {store} */

void merge_add_sorted(Merge *merge, Record *const *records, size_t n);
void merge_add_spilled(Merge *merge, SpilledRun run); /* takes it over, and gives its space back */
void merge_add_piece(Merge *merge, const SpilledRun *run, size_t piece);

/* NULL at the end. A record lasts until the next call. */
const Record *merge_next(Merge *merge);

/* Writes all that is left, at most `size` bytes, as one run, and frees the merge. */
SpilledRun merge_spill(Merge *merge, uint64_t size);

void merge_free(Merge *merge);
