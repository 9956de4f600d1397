/* Finding a schema's column names near the top of a file as people deliver it: below a title,
 * in any order or letter case, with any of the usual separators, or not there at all. */
#pragma once

#include "rows/dialect.h"

enum { HEADER_REACH = 64 << 10 }; /* how much of a file header_find wants to see */

typedef struct {
    bool found;
    bool csv;
    bool spaced;   /* a space follows each separator */
    bool aligned;  /* spaces line the columns up between bars, as SQL clients print them */
    bool trailing; /* none is found, and a separator follows the last field of each row */
    bool settled;  /* the delimiter is no guess */
    char delimiter;
    size_t offset, lines; /* of the text above the header */
    size_t titles;        /* those of the lines that are not empty */
    size_t unknown_line;  /* if none is found: where a line of other names stands, or 0 */
} Header;

/* Takes in a first line that is about the file: Excel's sep=; or PowerShell's #TYPE. */
Header header_preface(Header guess, Str top, const Dialect *dialect);

/* Corrects a guess from the file's name by the file's first lines. */
Header header_find(Header guess, Str top, const Dialect *dialect);

/* The column that a header's cell names, or NOT_FOUND. "Start Time " and startTime name
 * start_time. */
size_t header_column(const Names *columns, Str cell);

/* The same, or else after its table: calls.start_time from Hive, or calls::start_time from Pig. */
size_t header_any_column(const Names *columns, Str cell);

/* Why a header will not do, with the names that are wanted. The caller owns it. */
char *header_refusal(const Dialect *dialect, const char *lacking);

/* Whether a line that names this many of the dialect's columns is a header. */
bool header_names_enough(const Dialect *dialect, size_t named);
