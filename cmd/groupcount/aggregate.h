/* What is kept for a group, and what is made of it. A group's state has a fixed size: its number
 * of rows, then a part for each aggregate. A value that has no room there (each distinct value, a
 * long text, the numbers of a quantile) is an "extra": a record of its own that sorts after the
 * group's. */
#pragma once

#include "expr/expr.h"
#include "sample.h"

typedef enum {
    COUNT_ROWS,
    SUM,
    MEAN,
    STDDEV,
    MEDIAN,
    QUANTILE,
    MIN,
    MAX,
    LEAST,
    GREATEST,
    DISTINCT
} Function;

typedef struct {
    Function function;
    char *name, *column_name;
    Decimal fraction;      /* of a quantile */
    const char *condition; /* on the rows that it takes, or NULL */

    Expr *test; /* the condition, compiled */
    size_t column;
    size_t offset; /* of its part of a state */
    size_t source; /* the aggregate whose extras it uses: quantiles of one column share theirs */
} Aggregate;

typedef struct {
    ARRAY(Aggregate) each;
    size_t state_size;
    size_t scale;   /* of results that are rounded */
    size_t samples; /* in a group */
    bool has_extras, only_quantiles;
} Aggregates;

static inline bool is_quantile(Function function)
{
    return function == MEDIAN || function == QUANTILE;
}

/* `argument` is [NAME=]COL, with :P for a QUANTILE, or for COUNT_ROWS the name. */
void aggregates_add(Aggregates *all, Function function, const char *argument);
void aggregates_limit(Aggregates *all, const char *condition); /* the last one added */
void aggregates_compile(Aggregates *all, size_t threads);      /* once all are added */
void aggregates_bind(Aggregates *all, Reader *reader);

/* What a row gives to an aggregate. */
typedef struct {
    Str field;      /* NULL if the row fails the condition */
    Decimal number; /* if the aggregate takes numbers, and the field is not NULL */
} Term;

/* Fills in a term for each aggregate, and their parts of the state of the row alone; or rejects
 * the row. */
bool state_of_row(const Aggregates *all, Block *block, const Row *row, Term *terms, char *state);
bool is_extra(const Aggregate *aggregate, Str field);

void state_combine(void *into, const void *from, const void *aggregates);

/* What a group's extras come to, for one aggregate. */
typedef struct {
    uint64_t count;
    Buf best;
    Sample sample;
} Extras;

Extras *extras_new(const Aggregates *all, size_t memory); /* for each aggregate */
void extras_add(const Aggregate *aggregate, Extras *extras, Str field);
void extras_free(const Aggregates *all, Extras *extras);

/* Puts the aggregates' fields, and leaves the extras empty. */
void put_results(Rows *out, const Aggregates *all, const char *state, Extras *extras);
