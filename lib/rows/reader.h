/* The one way in: files, folders or standard input as one table. loop_rows reads its rows. */
#pragma once

#include "rows/field.h"
#include "rows/input.h"

typedef struct {
    Dialect dialect;
    Names paths;
    Names skipped;   /* as a Listing has them */
    Names encodings; /* each as TABLE=ENCODING */
    Input *inputs;
    size_t current; /* the input that pages are claimed from */
    size_t page_size;
    size_t helpers, helper_memory; /* threads that may unpack later files; the bytes of each */
    Names columns;
    bool blank;                      /* no input had so much as a header */
    bool from_files;                 /* not only from pipes */
    uint64_t used[MAX_COLUMNS / 64]; /* a bit for each column that has been asked for */
} Reader;

/* Reads as far as it takes to know the columns. No operands mean standard input. The reader
 * borrows what the dialect points to. */
Reader *reader_open(const Names *operands, const Dialect *dialect);

/* A column's index; an unknown name is misuse. A blank table has whatever is asked of it. */
size_t reader_column(Reader *reader, const char *name);
size_t *reader_columns(Reader *reader, const Names *names); /* the caller owns the array */

static inline void reader_use(Reader *reader, size_t column)
{
    reader->used[column % MAX_COLUMNS / 64] |= UINT64_C(1) << column % 64;
}

static inline void reader_use_all(Reader *reader)
{
    memset(reader->used, 0xff, sizeof reader->used);
}

static inline bool reader_is_used(const Reader *reader, size_t column)
{
    return reader->used[column % MAX_COLUMNS / 64] >> column % 64 & 1;
}

/* For the loop; see input.h. The claim is NULL once there is no more. */
Input *reader_claim(Reader *reader, Page *page);
void reader_frame(const Reader *reader, Input *input, Page *page);
_Noreturn void report_fault(const Input *input, const Page *page, uint64_t lines_before);

void reader_close(Reader *reader);
