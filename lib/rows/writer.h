/* The one way out. Threads gather Rows; one at a time hands them to a Writer. */
#pragma once

#include <sys/uio.h>

#include "bytes/array.h"
#include "bytes/digest.h"
#include "bytes/names.h"
#include "packed/packer.h"
#include "rows/excerpt.h"
#include "rows/field.h"
#include "system/courier.h"

/* Whole lines that are written from where they lie, without a copy. */
typedef struct {
    size_t at; /* their place in the text */
    Str lines;
} Loan;

/* Each field is put with a tab after it, and end_row turns the last tab into the newline. */
typedef struct {
    Buf text;
    ARRAY(Loan) loans;
    uint64_t count;
} Rows;

static inline bool has_lines(const Rows *rows)
{
    return rows->text.n || rows->loans.n;
}

static inline void put_field(Rows *rows, Str field) /* or several, with tabs between them */
{
    char *to = buf_push(&rows->text, field.n + 1);
    memcpy(to, field.s, field.n);
    to[field.n] = '\t';
}

static inline void end_field(Rows *rows) /* after writing one to rows->text by other means */
{
    buf_putc(&rows->text, '\t');
}

static inline void put_count(Rows *rows, uint64_t count)
{
    buf_put_number(&rows->text, count);
    end_field(rows);
}

static inline void end_row(Rows *rows)
{
    rows->text.s[rows->text.n - 1] = '\n';
    rows->count++;
}

/* Nobody is to read a packed file again just to learn about its text. */
typedef struct {
    Packer *packer;
    Digest *digest;
    uint64_t size;
} Packed;

typedef struct {
    char *name;
    int fd;
    bool raw;           /* values are written without escapes */
    bool is_file;       /* so small writes can wait for more */
    Digest *digest;     /* set by writer_keep */
    const char *origin; /* the input that its last rows came from, for tally_origin */
    Packed *packed;     /* set by writer_pack */
    Shipment *shipment; /* set by writer_ship */
    Excerpt *excerpt;   /* if the caller sets one, it gets all the text */
    Buf held, unescaped;
    ARRAY(struct iovec) pieces;
    uint64_t rows, bytes;
} Writer;

Writer *writer_open(const char *path); /* "-" is standard output */

/* For output that is to be stored: hashes it as it goes. Before the first write; it has no effect
 * on a pipe. */
void writer_keep(Writer *writer);

/* After writer_keep, and before the first write. writer_end finishes the file. */
void writer_pack(Writer *writer, Packing packing, size_t threads);
void writer_ship(Writer *writer, Courier *courier);

uint64_t writer_offset(const Writer *writer); /* of the next line, in the text of its file */

void writer_header(Writer *writer, const Names *columns); /* written at once */
void writer_put(Writer *writer, Rows *rows);              /* empties rows */
void writer_flush(Writer *writer);
void writer_end(Writer *writer); /* flushes it for the last time */

/* Gives up a file's descriptor and buffers until it is next written, flushed or closed. */
void writer_rest(Writer *writer);

void writer_close(Writer *writer); /* frees it */
