/* A group's results, from its state and its extras. */
#pragma once

#include "aggregate.h"
#include "groups/sum.h"

/* What a group's extras come to, for one aggregate. */
typedef struct {
    uint64_t count;
    Buf text;   /* the field that is best so far, or an open array */
    Table seen; /* the items of a set */
    Sum sum;
    Sample sample;
} Extras;

Extras *extras_new(const Aggregates *all, size_t memory); /* for each aggregate */
void extras_add(const Aggregate *aggregate, Extras *extras, Str field);
void extras_free(const Aggregates *all, Extras *extras);

/* Puts the aggregates' fields, and leaves the extras empty. */
void put_results(Rows *out, const Aggregates *all, const char *state, Extras *extras);
