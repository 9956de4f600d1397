/* What is kept for a group, and what is made of it. A group's state has a fixed size: its number
 * of rows, then a part for each aggregate. A value that has no room there (each distinct value, a
 * long text, the numbers of a quantile) is an "extra": a record of its own that sorts after the
 * group's. */
#pragma once

#include "expr/expr.h"
#include "groups/results.h"
#include "sample.h"

/* clang-format off */
typedef enum {
    COUNT_ROWS,
    /* Of numbers. */
    SUM, MEAN, STDDEV, STDDEV_POP, VARIANCE, VARIANCE_POP, CORRELATION, COVARIANCE, COVARIANCE_POP,
    /* Of numbers, with extras. */
    MEDIAN, QUANTILE, SUM_DISTINCT, MEAN_DISTINCT, MIN, MAX,
    /* Of text, with extras. */
    LEAST, GREATEST, DISTINCT,
    /* The same, and the extras are in the order of the input. */
    FIRST, LAST, ONLY, COLLECT_LIST, COLLECT_SET,
} Function;
/* clang-format on */

typedef struct {
    Function function;
    char *name, *column_name;
    char *second_name; /* of the other column of pairs */
    Names together;    /* the columns whose different values are counted */
    ValueKind kind;
    Decimal fraction;      /* of a quantile */
    const char *condition; /* on the rows that it takes, or NULL */

    Expr *test;            /* the condition, compiled */
    Expr *number, *second; /* if lenient: its columns as numbers */
    size_t column, second_column, *columns;
    size_t offset, size; /* of its part of a state */
    size_t source; /* the aggregate whose extras it uses: quantiles of one column share theirs */
} Aggregate;

typedef struct {
    ARRAY(Aggregate) each;
    size_t state_size;
    Scale scale;
    size_t samples; /* in a group */
    bool has_extras, only_quantiles, lenient;
    bool only_counts; /* none looks at a row, so a state is just the number of rows */
} Aggregates;

static inline bool takes_numbers(Function function)
{
    return function >= SUM && function <= MAX;
}

static inline bool is_spread(Function function)
{
    return function >= STDDEV && function <= VARIANCE_POP;
}

static inline bool takes_pairs(Function function)
{
    return function >= CORRELATION && function <= COVARIANCE_POP;
}

static inline bool takes_each_once(Function function)
{
    return function == SUM_DISTINCT || function == MEAN_DISTINCT;
}

static inline bool is_quantile(Function function)
{
    return function == MEDIAN || function == QUANTILE;
}

static inline bool is_extreme(Function function)
{
    return function >= MIN && function <= GREATEST;
}

void aggregates_add(Aggregates *all, const Option *option, const char *argument); /* by its tag */
void aggregates_limit(Aggregates *all, const char *condition); /* the last one added */
void aggregates_compile(Aggregates *all, size_t threads);      /* once all are added */
void aggregates_bind(Aggregates *all, Reader *reader);
void aggregates_warn(const Aggregates *all, Tally *tally); /* as expr_warn */

/* What a batch gives to an aggregate. */
typedef struct {
    size_t n;
    uint32_t rows[BATCH_ROWS];        /* those that pass its condition, and have no NULL here */
    const Decimal *numbers, *seconds; /* by row, if it takes numbers; the second of a pair */
} Terms;

/* One for each aggregate. Bad rows are rejected, and are in none. */
Terms *read_terms(const Aggregates *all, Batch *batch);

/* Adds them to the state of each row's group. */
void take_terms(const Aggregate *aggregate, const Batch *batch, const Terms *terms,
                char *const *states);

enum { LONGEST_EXTREME = 39 }; /* that has room in a state */

typedef struct {
    uint64_t word; /* a number's, see sortable.h; 0 for text */
    uint8_t size;  /* 1 + the field's length; 0 if there is none */
    char field[LONGEST_EXTREME];
} Extreme;

static inline Str extreme_field(const Extreme *extreme)
{
    return (Str){extreme->field, extreme->size - 1U};
}

/* Of two spellings of one value, the bytewise first wins. */
bool field_beats(const Aggregate *aggregate, Str candidate, Str best);

void state_combine(void *into, const void *from, const void *aggregates);
