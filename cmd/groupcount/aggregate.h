/* What is kept for a group, and what is made of it. A group's state has a fixed size: its number
 * of rows, then a part for each aggregate. A value that has no room there (each distinct value, a
 * long text) is an "extra": a record of its own that sorts after the group's. */
#pragma once

#include "rows/block.h"
#include "values/decimal.h"

typedef enum { COUNT_ROWS, SUM, MEAN, MIN, MAX, LEAST, GREATEST, DISTINCT } Function;

typedef struct {
    Function function;
    char *name;
    const char *column_name;
    size_t column, offset;
} Aggregate;

typedef struct {
    Aggregate *each;
    size_t n;
    size_t state_size;
    size_t scale; /* of means */
} Aggregates;

/* `argument` is [NAME=]COL, or for COUNT_ROWS the name. */
void aggregates_add(Aggregates *all, Function function, const char *argument);

/* Fills in the aggregates' parts of the state of a row alone, or rejects the row. */
bool state_of_row(const Aggregates *all, Block *block, const Row *row, char *state);
bool is_extra(const Aggregate *aggregate, Str field);

void state_combine(void *into, const void *from, const void *aggregates);

/* What a group's extras come to, for one aggregate. */
typedef struct {
    uint64_t count;
    Buf best;
} Extras;

void extras_add(const Aggregate *aggregate, Extras *extras, Str field);

/* Puts an aggregate's field, and leaves its extras empty. */
void put_result(Rows *out, const Aggregates *all, const Aggregate *aggregate, const char *state,
                Extras *extras);
