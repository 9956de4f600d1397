/* One part of a shuffle: the records that it has in memory, and the sorted runs that it has
 * spilled. The shuffle decides when a part is spilled; see shuffle.h. */
#pragma once

#include <pthread.h>

#include "groups/lists.h"
#include "groups/merge.h"

typedef struct {
    APART pthread_mutex_t lock;
    Table table;
    Lists lists; /* they are closed before the table is sorted */
    size_t footprint;
    ARRAY(SpilledRun) runs; /* those merged most often come first */
    RecordList sorted;      /* set by part_sort */
} Part;

void part_append(Part *part, const Buf *records); /* without looking up their keys */
void part_use_huge_pages(Part *part);             /* where it has grown enough for them */
void part_sort(Part *part, bool by_key);
void part_spill(Part *part, Store *store); /* the sorted records; keeps their memory */

/* Like carrying in addition: `width` runs of one size become one of the next. */
void part_carry_runs(Part *part, Store *store, size_t width);
void part_merge_runs(Part *part, Store *store); /* all into one */

/* Unless they are kept, the merge takes over its runs. */
void part_add_whole(Part *part, Merge *merge, bool keeps_runs);

void part_free_records(Part *part);
void part_free(Part *part);

/* A thread's own room for the short stretches of a piece. They are copied there and sorted again as
 * one, which is quicker than merging them. */
typedef struct {
    size_t limit;           /* in bytes */
    size_t longest_stretch; /* in records */
    bool takes_runs;        /* also what was spilled */
    Buf records;
    RecordList sorted;
} Pool;

/* Adds what lies between two of the store's borders, from all parts. The pool is in use until the
 * merge is freed. */
void parts_add_piece(const Part *parts, size_t n, size_t piece, Pool *pool, Merge *merge);
void pool_free(Pool *pool);
