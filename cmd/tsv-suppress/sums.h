/* Hiding more than the small counts, so that none follows from any number of sums together. */
#pragma once

#include "bytes/array.h"
#include "knowledge.h"

typedef enum { COUNT_OPEN, COUNT_SHOWN, COUNT_HIDDEN } Status;

typedef struct {
    uint64_t value;
    uint64_t order; /* lower ones are shown first, and among equals the larger value */
    Status status;  /* a value of 0 is always shown */
    Quantity quantity;
} Count;

/* The counts lie in one array, and their places in it settle ties. */
typedef struct {
    Count *total;
    ARRAY(Count *) parts;
} Sum;

typedef ARRAY(Count) CountList;
typedef ARRAY(Sum) SumList;

/* Whether a reader could take the sum for true: it is off by at most `most`, and by at most a
 * tenth. */
bool sum_nearly_holds(const Sum *sum, uint64_t most);

/* Shows each open count, unless a hidden one would then follow from the sums. */
void protect_sums(CountList *counts, const SumList *sums, uint64_t most);
