/* The window functions. Each goes through a group's rows in order, and gives a field for each. */
#pragma once

#include "groups/sorter.h"
#include "groups/tape.h"
#include "values/decimal.h"

typedef enum { ROW_NUMBER, RANK, DENSE_RANK, LAG, LEAD, RUNNING_SUM, MOVING_MEAN, SHARE } Function;

typedef struct {
    Function function;
    char *name;
    char *column_name; /* NULL if it reads none */
    size_t column;
    size_t span; /* which of a record's spans has its field */
    size_t rows; /* how far back or ahead it looks */
} Window;

/* A record's value is a span for each window that reads a column, then the row's text. */
typedef struct {
    uint32_t start, length; /* within the value */
} Span;

Window window_parse(const Option *option, const char *argument); /* the tag is the function */

static inline bool reads_numbers(const Window *window)
{
    return window->function >= RUNNING_SUM;
}

/* Such a window needs its group on a tape. */
static inline bool reads_other_rows(const Window *window)
{
    return window->function >= LAG && window->function != RUNNING_SUM;
}

/* Where a window is in its group. It starts as {window, scale}. */
typedef struct {
    const Window *window;
    int scale;        /* of means and shares */
    TapeReader other; /* at the row that it looks back or ahead to */
    Decimal sum;
    uint64_t count; /* of the numbers in the sum; or the last rank */
    Buf ranked;     /* what the row of that rank was sorted by */
} Frame;

void frame_start(Frame *frame, const Tape *group);

/* Puts the field for the group's next row. Places count from 1. */
void frame_put(Frame *frame, const Record *record, uint64_t place, Rows *out);

void frame_free(Frame *frame);
