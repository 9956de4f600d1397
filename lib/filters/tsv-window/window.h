/* What an option asks for: a function, and the rows of the group that it looks at. */
#pragma once

#include "groups/results.h"
#include "groups/sorter.h"
#include "groups/sum.h"

/* clang-format off */
typedef enum {
    /* Of a row's place. */
    ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, NTILE,
    /* Of a frame that the function sets. */
    CUME_DIST, LAG, LEAD, RUNNING_SUM, MOVING_MEAN, SHARE,
    /* Of any frame. */
    SUM, MEAN, VARIANCE, VARIANCE_POP, STDDEV, STDDEV_POP, MIN, MAX,
    LEAST, GREATEST, COUNT_VALUES, DISTINCT, COLLECT_LIST, COLLECT_SET, FIRST, LAST, NTH,
} Function;
/* clang-format on */

/* An end of a frame, as its distance from the row. */
typedef struct {
    bool open; /* it is the end of the group */
    Decimal offset;
} Bound;

/* A field of the input that a record holds. */
typedef struct {
    char *name; /* NULL if there is none */
    size_t span;
} Reading;

typedef struct {
    Function function;
    char *name;
    Reading value;
    Reading otherwise; /* of a lag or a lead */
    Reading order;     /* of a range with an offset */
    uint64_t count;    /* the N of its option */
    bool by_rows, has_frame, descending, skips_nulls;
    ValueKind kind;
    Bound from, to;
} Window;

typedef ARRAY(Window) Windows;

/* Ways to take an option, whose target is Windows. All but the first change the last window. */
void take_window(const Option *option, const char *argument); /* the tag is the function */
void take_frame(const Option *option, const char *argument);  /* the tag is true for rows */
void take_otherwise(const Option *option, const char *argument);
void take_skip_nulls(const Option *option, const char *argument);

static inline bool is_extreme(Function function)
{
    return function >= MIN && function <= GREATEST;
}

static inline bool is_collection(Function function)
{
    return function == COLLECT_LIST || function == COLLECT_SET;
}

static inline bool reads_numbers(const Window *window)
{
    return window->function >= RUNNING_SUM && window->function <= MAX;
}

static inline bool is_offset(Bound bound)
{
    return !bound.open && bound.offset.units;
}

/* Its frame is the rows so far, and it needs none of them again. */
static inline bool is_running(const Window *window)
{
    return window->by_rows && window->from.open && !window->to.open && !is_offset(window->to) &&
           window->function < FIRST;
}

/* Such a window needs its group on a tape. */
static inline bool reads_other_rows(const Window *window)
{
    return window->function > DENSE_RANK && !is_running(window);
}

/* A record's value is spans, and the bytes that they point to. The first is the row's text. */
typedef struct {
    uint32_t start, length; /* within the value */
} Span;

static inline Str record_span(const Record *record, size_t number)
{
    Span span = RECORD_VALUE(const Span, record)[number];
    return (Str){record->bytes + span.start, span.length};
}

/* False if it is missing. Rows with anything else but a number have been rejected. */
static inline bool record_number(const Record *record, size_t span, Decimal *number)
{
    return !decimal_parse_with_slack(record_span(record, span), number);
}
