/* What a command knows of its inputs before it opens them. Zeroed, it is the table stream. */
#pragma once

#include "bytes/names.h"

#define NAME_THE_ENCODING "name its encoding with --encoding, or a build's with ENCODING"

typedef enum {
    FORMAT_BY_NAME, /* CSV if the file's name says so, else FORMAT_TSV */
    FORMAT_TSV,
    FORMAT_CSV,
    FORMAT_HIVE,  /* no header and no escapes; .csv files are still CSV, unless lenient */
    FORMAT_LINES, /* no columns: a row's one field is the line, as it is */
} Format;

typedef struct {
    Format format;
    char delimiter;       /* 0 for the format's own */
    const char *encoding; /* NULL for UTF-8 */
    Names columns;        /* if any: the table's columns, and those of a file without a header */
    const bool *optional; /* if set: a header is looked for, and may lack the columns marked here */
    const bool *free_text; /* if set: the columns where any word is a likely value */
    Names nulls;           /* fields that the command takes for NULL too */
    bool stack;            /* files may have different columns; what one lacks is NULL */
    bool partitions;       /* each key=value folder of a path is a column */
    bool backslash_quotes; /* in CSV, a quote inside quotes is \" and not "" */
    bool lenient;          /* a line may lack fields, which are NULL, or have more */
    size_t skip;           /* lines at the top of each file */
    bool transform;        /* an empty line of one column is a value, even in FORMAT_HIVE */
} Dialect;
