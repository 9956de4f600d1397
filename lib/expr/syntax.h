/* An expression as it was written. Whatever has operands is a call: an operator is named by its
 * sign or keyword, and the other forms by names that no user can write.
 *
 *     -x, +x                     negative(x), positive(x)
 *     x IS NULL                  isnull(x)
 *     CASE [x] WHEN ... END      case(when, then, ..., else), "case of"(x, when, then, ..., else)
 *     cast(x AS type)            "as NAME"(x), which also has `type`
 *     try_cast(...)              "or null"(cast(...))
 *     x[i], x.name               "[]"(x, i), "."(x, 'name'); so is table.column
 *     x + INTERVAL '3' MONTHS    timestampadd('month', '3', x); minus makes the count negative
 *     extract(YEAR FROM x)       date_part('year', x)
 *     (a, b)                     "(,)"(a, b)
 *     EXISTS (q), x IN (q)       exists(q), "in query"(x, q)
 *
 * Trees last until exit. */
#pragma once

#include "bytes/array.h"
#include "expr/token.h"
#include "values/hive_type.h"

enum { MOST_NESTING = 1000 };

#define TOO_DEEP "the expression is nested deeper than the limit of 1000 levels"

typedef enum {
    SYNTAX_NULL,
    SYNTAX_TRUTH,
    SYNTAX_NUMBER,
    SYNTAX_STRING,
    SYNTAX_COLUMN,
    SYNTAX_STAR, /* as in count(*); for table.*, the table is its argument */
    SYNTAX_CALL,
    SYNTAX_QUERY,
} SyntaxKind;

typedef struct Syntax Syntax;
typedef ARRAY(Syntax *) SyntaxList;

typedef struct {
    Syntax *value;
    bool descending, nulls_last;
} SortKey;

typedef ARRAY(SortKey) SortKeys;

#define UNBOUNDED INT64_MAX

typedef struct {
    const char *base; /* a named window that this one adds to, or NULL */
    SyntaxList by;
    SortKeys order;
    enum { FRAME_NONE, FRAME_ROWS, FRAME_RANGE } frame;
    int64_t from, to; /* before this row if negative; either may be UNBOUNDED, with its sign */
} Over;

struct Syntax {
    SyntaxKind kind;
    Str text;   /* a constant's value, a column's name, a function's in lower case; ends in NUL */
    Str source; /* in the passage */
    SyntaxList args;
    size_t height;
    const HiveType *type; /* of a cast; lib/sql gives every node one */

    /* Only in statements. */
    bool distinct;
    Syntax *filter;
    Over *over;
    struct Query *query;
};

Syntax *syntax_leaf(SyntaxKind kind, Str text, Str source);
Syntax *syntax_call(const char *name, Str source, SyntaxList args); /* takes over the list */
Syntax *syntax_cast(Syntax *value, const HiveType *type, Str source);

/* SYNTAX_LIST(a, b) is a new list of those. */
#define SYNTAX_LIST(...) syntax_list((Syntax *[]){__VA_ARGS__, NULL})
SyntaxList syntax_list(Syntax *const *items);

static inline bool is_call(const Syntax *syntax, const char *name)
{
    return syntax->kind == SYNTAX_CALL && strcmp(syntax->text.s, name) == 0;
}
