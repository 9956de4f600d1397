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

    Expr *test; /* the condition, compiled */
    size_t column, second_column;
    size_t offset, size; /* of its part of a state */
    size_t source; /* the aggregate whose extras it uses: quantiles of one column share theirs */
} Aggregate;

typedef struct {
    ARRAY(Aggregate) each;
    size_t state_size;
    size_t scale;   /* of results that are rounded */
    size_t samples; /* in a group */
    bool has_extras, only_quantiles;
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

/* What a row gives to an aggregate. */
typedef struct {
    bool counts; /* the row passes the condition, and has no NULL here; else the rest is unset */
    Str field;
    Decimal number; /* if the aggregate takes numbers */
    Decimal second; /* of a correlation */
} Term;

/* Fills in the terms that the aggregates need, or rejects the row. */
bool read_each_term(const Aggregates *all, Block *block, const Row *row, Term *terms);
static inline bool read_terms(const Aggregates *all, Block *block, const Row *row, Term *terms)
{
    return all->only_counts || read_each_term(all, block, row, terms);
}

/* The state of that row alone. */
void start_parts(const Aggregates *all, const Term *terms, char *state);
static inline void state_start(const Aggregates *all, const Term *terms, char *state)
{
    *(uint64_t *)(void *)state = 1;
    if (!all->only_counts)
        start_parts(all, terms, state);
}

enum { LONGEST_EXTREME = 39 }; /* that has room in a state */

static inline bool is_extra(const Aggregate *aggregate, const Term *term)
{
    Function function = aggregate->function;
    return term->counts && (function == DISTINCT || is_quantile(function) ||
                            (is_extreme(function) && term->field.n > LONGEST_EXTREME));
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
