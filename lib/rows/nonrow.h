/* Lines that other programs put among a table's rows: the header again after cat, a rule below it,
 * totals, a count of the rows. They are looked for only where a schema says what a row is. */
#pragma once

#include "rows/layout.h"

typedef enum {
    NONROW_NONE,         /* a row */
    NONROW_REMARK,       /* certainly no row */
    NONROW_TOTALS,       /* a label, sums and gaps */
    NONROW_MAYBE_TOTALS, /* totals, or the row of something called Total */
    NONROW_OTHER_HEADER, /* the lines after it have other columns */
} Nonrow;

/* A `bad` line has failed as a row already, so more kinds of nonrow are tried for it. */
Nonrow nonrow_of(const Layout *layout, const Dialect *dialect, Str line, bool bad);

/* For a layout that has been bound to the dialect's columns. */
NonrowStarts nonrow_starts(const Layout *layout, const Dialect *dialect);

/* The quick test, of a line's first field. It rules out nearly every row of a large table. */
static inline bool may_be_nonrow(const NonrowStarts *starts, Str first)
{
    return first.n == 0 || (starts->seconds[(unsigned char)first.s[0]] >> (first.s[1] & 31) & 1 &&
                            first.n <= starts->longest);
}

/* A line less what tools leave before it: NUL bytes, a byte order mark, a form feed, Ctrl-Z. */
Str without_marks(Str line);
