/* One file of a table, cut into pages of whole lines of UTF-8. */
#pragma once

#include "bytes/recode.h"
#include "packed/source.h"
#include "rows/csv.h"
#include "rows/layout.h"

#define NEXT_LINE UINT64_MAX

typedef struct {
    Chunk chunk;
    Buf spare, records;
    bool framed;
    Str text;                 /* whole lines, each with its newline */
    LineNumbers numbers;      /* from CSV, where each began in the file */
    uint64_t skipped, titles; /* lines before the text that are no rows; the titles among them */
    char *fault;              /* why the file cannot be read beyond the text */
    uint64_t fault_line;      /* 0 for none, or NEXT_LINE */
} Page;

typedef struct {
    const char *path;
    const Dialect *dialect;
    bool stored;          /* it lies beside a manifest, so it is a part of a stored table */
    const char *encoding; /* NULL for UTF-8 */
    Source *source;
    Recoder recoder;
    Csv *csv;
    Buf carry;     /* the start of a line whose end is yet to come */
    bool surveyed; /* its format is known */
    bool headed;   /* its header, if any, has been read */
    size_t passed; /* of the lines that the dialect skips */
    bool cr_lines; /* lines end with CR alone */
    bool failed;
    Layout layout;
    Page opening;   /* read ahead, for the header */
    uint64_t lines; /* in the pages that the loop has committed */
} Input;

/* A page is claimed, filled (source_fill) and framed. Pages are claimed in order and framed in
 * order, by one thread at a time each. The first claim opens the file, if need be; the last frame
 * closes it. */
void input_open(Input *input);
void input_claim(Input *input, Page *page, size_t size);
void input_frame(Input *input, Page *page);

/* Reads ahead as far as the header. The next claim yields that page, framed. */
void input_peek(Input *input, size_t size);

void input_reset(Input *input); /* to before the first claim; the layout apart */
void page_fail(Page *page, uint64_t line, const char *fault);
void page_free(Page *page);
