/* Some rows on their way from step to step, as columns whose fields have been found. Nothing is
 * copied to make one: a column points to where its text lies. A batch and all that it points to
 * last only until the call that was given it returns. */
#pragma once

#include "place/county.h"
#include "place/grid.h"
#include "rows/block.h"
#include "values/decimal.h"
#include "values/instant.h"

enum { BATCH_ROWS = 512 }; /* at most */

/* In place of a Decimal's scale. */
enum {
    NO_NUMBER = -1,  /* the field is NULL or empty */
    BAD_NUMBER = -2, /* decimal_parse says what is wrong with it */
};

/* One column of a batch. It has rows, fields or numbers, or one of the first two and numbers.
 * Fields are spelt as in the table stream, and BUF_SLACK bytes after each may be read. A column
 * that no step wants is zeroed. */
typedef struct {
    const Row *rows; /* each field is number `index` of one of these */
    size_t index;
    const Str *fields;
    const Decimal *numbers;
    bool plain;  /* as in a Row, for all its fields */
    bool tabbed; /* its rows have tabs between their fields, and not some other separator */

    /* What its fields stand for, once a step has asked; see codes.h. */
    const TimeSpan *spans;
    const Grid *grids;
    const Zone *counties;
} Vector;

/* Neighbouring columns that are copied as one. */
typedef struct {
    const Vector *first;
    size_t more;
} Stretch;

typedef struct {
    Block *block; /* of the step that has the batch */
    size_t n, width;
    Vector *columns;
    const uint32_t *lines; /* for each row, the line that it came of */
    bool *gone;            /* for each row, whether this step has rejected it or left it out */
    uint64_t sequence;     /* of the first row; see batch_sequence */
    Arena *arena;          /* for what must last as long as the batch */

    const Stretch *stretches; /* for batch_text */
    size_t stretch_count;
    size_t next; /* for batch_next_row */
} Batch;

static inline Str null_field(void) /* with slack */
{
    static const char padded[BUF_SLACK + 2] = "\\N";
    return (Str){padded, 2};
}

Vector vector_of_field(Arena *arena, Str field, size_t n); /* the same in all rows */

/* ---- Reading. */

Str batch_spell(const Batch *batch, const Decimal *number);

static inline Str vector_field(const Batch *batch, const Vector *vector, size_t row)
{
    if (vector->rows)
        return row_field(&vector->rows[row], vector->index);
    return vector->fields ? vector->fields[row] : batch_spell(batch, &vector->numbers[row]);
}

static inline Str batch_field(const Batch *batch, size_t column, size_t row)
{
    return vector_field(batch, &batch->columns[column], row);
}

/* What a field that is not NULL stands for. */
static inline Str batch_value(const Batch *batch, size_t column, size_t row, Buf *scratch)
{
    Str field = batch_field(batch, column, row);
    return batch->columns[column].plain ? field : field_value(field, scratch);
}

Str *batch_fields(const Batch *batch, size_t column); /* a new array, for the caller to change */

/* A column as numbers. It is parsed once, however many steps ask. */
const Decimal *batch_numbers(Batch *batch, size_t column);

/* Some columns as one key, with tabs between them; equal values give equal bytes. */
Str batch_join(const Batch *batch, const size_t *columns, size_t n, size_t row);
static inline Str batch_key(const Batch *batch, const size_t *columns, size_t n, size_t row)
{
    bool as_it_is = n == 1 && batch->columns[*columns].plain;
    return as_it_is ? batch_field(batch, *columns, row) : batch_join(batch, columns, n, row);
}

/* A whole row, with tabs between its fields. A column that no step wants is left empty. It lasts
 * until the next call. */
Str batch_text(Batch *batch, size_t row);

/* For a step that has asked for all columns, and goes row by row as with next_row. A row is copied,
 * to the batch's arena, only if its fields do not lie side by side. */
bool batch_next_row(Batch *batch, Row *row);

/* Appends all the rows as lines. */
void batch_put(Batch *batch, Rows *out);

/* Grows from row to row through all that a step takes; never 0, and below 2^63. */
static inline uint64_t batch_sequence(const Batch *batch, size_t row)
{
    return batch->sequence + row;
}

/* ---- Setting rows aside. Whoever goes through a batch again passes over those that are gone. */

static inline void batch_leave_out(Batch *batch, size_t row)
{
    batch->gone[row] = true;
    batch->block->filtered++;
}

/* As reject_row and reject_line. Where bad rows end the command, the batch ends before this one. */
void batch_reject(Batch *batch, size_t row, size_t column, const char *reason);
void batch_reject_as(Batch *batch, size_t row, const char *column, const char *reason, Str value);

/* Lists the rows that are not gone, and returns their number. */
size_t batch_list(const Batch *batch, uint32_t rows[static BATCH_ROWS]);

/* ---- Making one batch of another, with room for `more` columns after the others. */

/* Rows may repeat. It lasts until the step next hands a batch on, so there may be any number. */
Batch batch_pick(const Batch *from, const uint32_t *rows, size_t n, size_t more);

/* It lasts as long as the other, and shares its `gone`. */
Batch batch_slice(const Batch *from, size_t first, size_t n, size_t more);

#define BATCH_ARRAY(batch, type) ((type *)arena_take((batch)->arena, (batch)->n * sizeof(type)))
