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
    CORRELATION,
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
    char *second_name;     /* of a correlation's other column */
    Decimal fraction;      /* of a quantile */
    const char *condition; /* on the rows that it takes, or NULL */

    Expr *test;            /* the condition, compiled */
    Expr *number, *second; /* if lenient: its columns as numbers */
    size_t column, second_column;
    size_t offset, size; /* of its part of a state */
    size_t source; /* the aggregate whose extras it uses: quantiles of one column share theirs */
} Aggregate;

typedef struct {
    ARRAY(Aggregate) each;
    size_t state_size;
    size_t scale;   /* of results that are rounded */
    size_t samples; /* in a group */
    bool has_extras, only_quantiles, lenient;
    bool only_counts; /* none looks at a row, so a state is just the number of rows */
} Aggregates;

static inline bool takes_numbers(Function function)
{
    return function >= SUM && function <= MAX;
}

static inline bool is_quantile(Function function)
{
    return function == MEDIAN || function == QUANTILE;
}

static inline bool is_extreme(Function function)
{
    return function >= MIN && function <= GREATEST;
}

/* `argument` is [NAME=]COL, with :P for a QUANTILE and ,COL for a CORRELATION. For COUNT_ROWS it is
 * the name. */
void aggregates_add(Aggregates *all, Function function, const char *argument);
void aggregates_limit(Aggregates *all, const char *condition); /* the last one added */
void aggregates_compile(Aggregates *all, size_t threads);      /* once all are added */
void aggregates_bind(Aggregates *all, Reader *reader);
void aggregates_warn(const Aggregates *all, Tally *tally); /* as expr_warn */

/* What a batch gives to an aggregate. */
typedef struct {
    size_t n;
    uint32_t rows[BATCH_ROWS];        /* those that pass its condition, and have no NULL here */
    const Decimal *numbers, *seconds; /* by row, if it takes numbers; the second of a correlation */
} Terms;

/* One for each aggregate. Bad rows are rejected, and are in none. */
Terms *read_terms(const Aggregates *all, Batch *batch);

/* Adds them to the state of each row's group. */
void take_terms(const Aggregate *aggregate, const Batch *batch, const Terms *terms,
                char *const *states);

enum { LONGEST_EXTREME = 39 }; /* that has room in a state */

static inline bool is_extra(Function function, Str field)
{
    return function == DISTINCT || is_quantile(function) ||
           (is_extreme(function) && field.n > LONGEST_EXTREME);
}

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
