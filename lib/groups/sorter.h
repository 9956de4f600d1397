/* A stable sort of rows, in groups, of which perhaps only the first rows are wanted. Rows that
 * cannot be among those are dropped early, and counted as filtered. Some others may still come
 * back: whoever reads a group counts its rows. */
#pragma once

#include "groups/ordering.h"
#include "groups/shuffle.h"

#define ALL_ROWS SIZE_MAX

typedef struct {
    Ordering ordering;
    size_t group_columns; /* how many of the ordering's first columns make a group; text */
    bool whole_groups;    /* no group may be cut into pieces */
    size_t wanted;        /* rows of each group, or ALL_ROWS */
} SortPlan;

typedef struct Sorter Sorter;

/* It leaves an eighth of the command's memory to the function that reduces. */
Sorter *sorter_new(Command *command, const SortPlan *plan);

/* Where the caller puts what it wants back for this row, which is at least a byte. NULL if the row
 * has been rejected. */
char *sorter_push(Sorter *sorter, Batch *batch, size_t row, size_t size);

/* As shuffle_reduce. */
void sorter_reduce(Sorter *sorter, Reduce *reduce, void *context);

/* The part of a record's key that rows have in common if they tie. */
static inline Str sorted_by(const Record *record)
{
    return (Str){record_key(record).s, record->key_length - sizeof(uint64_t)};
}
