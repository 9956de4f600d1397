/* The columns that rows are sorted by, and their fields as bytes that sort in that order. Text is
 * bytewise, numbers are exact, and NULL is the least. Equal values give equal bytes, and no row's
 * bytes are the front of another's. */
#pragma once

#include "bytes/array.h"
#include "steps/batch.h"

typedef struct {
    size_t column;
    bool numeric, descending;
} SortColumn;

typedef ARRAY(SortColumn) Ordering;

/* Adds columns that are named as COL[:num][:desc]. */
void ordering_add(Ordering *ordering, Reader *reader, const Names *words);

/* Appends a row's bytes to a key, or rejects the row. */
bool ordering_put(const Ordering *ordering, Batch *batch, size_t row, Buf *key);

/* The front of a key that its first n columns make. They must be ascending text. */
Str ordering_front(Str key, size_t n);
