/* A thread's piece of work: some lines of input, and the rows and rejects that they lead to.
 * Everything that a block hands out lasts until the block has been committed. */
#pragma once

#include "bytes/arena.h"
#include "bytes/scan.h"
#include "rows/reader.h"
#include "rows/tally.h"

/* Whatever the file looked like, a row has the reader's columns, in their order, as fields with a
 * tab between them. BUF_SLACK bytes after it may be read. */
typedef struct {
    const char *base;
    const uint32_t *start; /* of each field, and of the next line */
    uint32_t width;
    uint32_t line; /* within the block */
    bool plain;    /* no backslash but in NULLs, and no NUL: its fields are their values */
} Row;

typedef struct {
    uint32_t line;
    Str reason, value;
    Str text;       /* of a line that is in no page */
    uint64_t order; /* among the rows that came of one line */
} BadLine;

/* Kinds of lines that are counted for a warning. */
enum { TOTALS_LEFT_OUT, TOTALS_KEPT, CUT_AT_ESCAPE, ODDITIES };

typedef struct Block Block;

typedef struct {
    void (*work)(Block *block, void *context);
    void (*commit)(Block *block, void *context); /* optional; may still add rows and rejects */
    void *context;
} Loop;

/* In a chain, each step has a Block of its own for the same piece of work. */
struct Block {
    /* For commands. */
    APART size_t index; /* blocks count up in input order; those of a loop's own step from 0 */
    size_t worker;      /* below the command's threads; no two run at once with the same */
    Rows *out;          /* one for each of the command's writers, in the order opened */
    uint64_t filtered;  /* rows left out on purpose */
    Buf scratch;        /* for any use */
    Buf aside;          /* empty at first; for what work has to tell commit */
    Arena arena;

    /* For lib/steps. */
    struct Run *run;
    struct Command *command;
    struct Step *step;
    Block *head, *later;   /* the first of the chain, and the next or NULL */
    Block *then, *sibling; /* the first that takes its rows; the next that takes the same as it */
    Loop loop;
    size_t outputs, next_drain;
    uint64_t taken, pending, handed; /* rows: given to it, not yet committed, given to the next */
    size_t passed, passed_rows;      /* of out[0], which the next step has had */
    Offsets origins;                 /* the line that each further row of out[0] came of */
    Marks made;
    Arena making;
    Buf joined;
    Input *origin;                   /* the file that its rows' lines are in, real or not */
    bool busy, has_page, is_of_page; /* the last: those lines are in the page of the head */
    bool numbers_rows; /* those that it hands on come of no line, and count as lines themselves */

    /* For reading. */
    bool tolerant;
    const Reader *reader;
    Input *input;
    Page page;
    Marks marks;
    const uint32_t *odd;
    uint32_t next, lines, blanks;
    uint32_t oddities[ODDITIES];
    uint32_t clean_width; /* the file's, if lines can be used as they stand; else 0 */
    uint32_t quick_width; /* the same, if they are also the table's rows */
    ARRAY(BadLine) bad;
    Arena complaints;
};

static inline Str row_field(const Row *row, size_t column)
{
    return (Str){row->base + row->start[column], row->start[column + 1] - row->start[column] - 1};
}

/* As is_null. The first byte is tested first: a test of the length is often mispredicted. */
static inline bool row_is_null(const Row *row, size_t column)
{
    return row->base[row->start[column]] == '\\' && is_null(row_field(row, column));
}

static inline Str row_fields(const Row *row, size_t first, size_t last)
{
    return (Str){row->base + row->start[first], row->start[last + 1] - row->start[first] - 1};
}

static inline Str row_text(const Row *row)
{
    return row_fields(row, 0, row->width - 1);
}

/* What a field that is not NULL stands for. */
static inline Str row_value(const Row *row, size_t column, Buf *scratch)
{
    return row->plain ? row_field(row, column) : field_value(row_field(row, column), scratch);
}

static inline void put_row(Rows *rows, const Row *row)
{
    Str text = row_text(row);
    *copy_with_slack(buf_push(&rows->text, text.n + 1), text) = '\n';
    rows->count++;
}

/* Some columns as one key, with tabs between them; equal values give equal bytes. It lies in the
 * row or in the block's arena. */
Str join_fields(Block *block, const Row *row, const size_t *columns, size_t n);
static inline Str row_key(Block *block, const Row *row, const size_t *columns, size_t n)
{
    return n == 1 && row->plain ? row_field(row, *columns) : join_fields(block, row, columns, n);
}

/* Takes the next line if it has that width, and nothing about it needs a closer look. */
static inline bool next_clean_line(Block *block, uint32_t width, Row *row)
{
    if (block->next >= block->lines)
        return false;
    const uint32_t *first = block->marks.lines.item + block->next;
    const uint32_t *start = block->marks.starts.item + first[0];
    if (first[1] - first[0] != width || start[width] > *block->odd ||
        start[width] - start[0] <= width)
        return false;
    *row = (Row){block->page.text.s, start, width, block->next++, true};
    return true;
}

/* Yields the block's rows in order, passing over empty lines and rejecting misshapen ones. */
bool next_odd_row(Block *block, Row *row);
static inline bool next_row(Block *block, Row *row)
{
    if (next_clean_line(block, block->quick_width, row))
        return true;
    Row odd; /* so that the caller's row can stay in registers */
    if (!next_odd_row(block, &odd))
        return false;
    *row = odd;
    return true;
}

/* The same for several. If they are in_place, they are lines with the fields of their file. */
size_t next_rows(Block *block, Row *rows, size_t most, bool *in_place);

/* Sets a row aside, once. The reason must not quote data. Where bad rows end the command, the
 * block yields no further row. A line that was never meant as a row, such as a second header, is
 * filtered instead. reject_line takes a column's name, or NULL, and any value. */
void reject_row(Block *block, const Row *row, size_t column, const char *reason);
void reject_line(Block *block, uint32_t line, const char *column, const char *reason, Str value);

/* In a commit function: where a line is in its file, and a bad line as the tally takes it. */
uint64_t block_line_number(const Block *block, uint32_t line);
Reject block_reject(const Block *block, const BadLine *bad);
void sort_bad_lines(Block *block);

void block_mark(Block *block); /* for the loop */
