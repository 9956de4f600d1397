/* How the lines of one file become rows of the table that it is part of. */
#pragma once

#include "rows/dialect.h"

/* How a line that is no row, but would pass for one, can begin. */
typedef struct {
    size_t longest;        /* first field; 0 if such lines are not looked for */
    uint32_t seconds[256]; /* by its first byte: a bit for each second one, modulo 32 */
    bool blanks_only;
} NonrowStarts;

typedef struct {
    Names header; /* the file's own, if it has one */
    char delimiter;
    bool raw;         /* a backslash is a character, unless it begins the field \N */
    bool verbatim;    /* FORMAT_LINES */
    bool wrapped;     /* FORMAT_LINES from a table stream: each line is a field, with escapes */
    bool exact_nulls; /* nothing but \N is NULL */
    bool stored;      /* in a warehouse, perhaps before its table gained or lost columns */
    bool csv;         /* it was CSV */
    bool empty_nulls; /* its writer may have had no other way to say NULL than by an empty field */
    bool aligned;     /* spaces around a field are no part of it */
    bool trailing;    /* lines end with a separator, and so with an empty field */
    bool foreign;     /* it is no table stream, and other programs may have left marks in it */
    bool has_nonrows; /* not every line is meant as a row; see nonrow.h */
    NonrowStarts nonrows;
    bool skips_empty; /* an empty line is no row */
    bool skips_blank; /* nor is a line of separators alone, or of spaces */
    size_t width;     /* fields in a line */
    size_t *from;     /* for each column of the table, the field that has it, or NOT_FOUND */
    char **fixed;     /* for each that no field has, the field to put there */
    size_t fixed_length;
    bool direct; /* its lines are the table's rows as they stand */
} Layout;

/* These return what is wrong, for the caller to own, or NULL. */
char *layout_read_header(Layout *layout, Str line);
char *layout_bind(Layout *layout, const Names *table, const Dialect *dialect, const char *path);

/* Gives a column without a name the one that Hive and Spark would: _c0 for the first. */
void layout_name_blanks(Layout *layout);

void layout_free(Layout *layout, size_t columns);
