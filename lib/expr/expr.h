/* Expressions in Hive's SQL; pipehouse-expr(7) has the language. An expression is compiled once,
 * for use by that many threads until exit. Whatever is wrong with its text is misuse, and the
 * message points at the place. A row that it finds bad is rejected.
 *
 *     Expr *test = expr_condition("amount > 0", command->threads, false);
 *     expr_bind(test, reader);
 *     ...
 *     n = expr_select(test, batch, rows, batch_list(batch, rows));
 */
#pragma once

#include "expr/syntax.h"
#include "steps/batch.h"
#include "values/mask.h"

typedef struct Expr Expr;

/* If it is lenient, a value that cannot be converted is NULL, and makes no bad row. */
Expr *expr_condition(const char *text, size_t threads, bool lenient);
Expr *expr_value(const char *text, size_t threads, bool lenient);

/* A value that must be an array, a map or a struct. Its type is void if it is mere JSON. */
Expr *expr_nested(const char *text, size_t threads, bool lenient);
const HiveType *expr_type(const Expr *expr);

/* An option such as --gt or --band, which stands for a call of a function. */
typedef struct {
    const char *text; /* as it was given */
    const char *function;
    Names columns;      /* its first arguments */
    const char *detail; /* if set, one more: a constant */
    bool is_number;     /* and not text */
    const Mask *mask;
} Shortcut;

Expr *expr_shortcut(const Shortcut *shortcut, size_t threads, bool lenient);

const Names *expr_columns(const Expr *expr);                   /* those it names, each once */
void expr_check_columns(const Expr *expr, const Names *known); /* any other is misuse */

/* Says where a batch has each of those: as a reader does, or as the array does, which it takes. */
void expr_bind(Expr *expr, Reader *reader);
void expr_bind_places(Expr *expr, size_t *places);

/* Keeps in a rising list the rows for which a condition is true, and returns their number. */
size_t expr_select(const Expr *expr, Batch *batch, uint32_t *rows, size_t n);

/* Makes a column of a value, which lasts until the thread's next use of the expression. Returns how
 * many rows that has: all the batch's, unless they come to much text. */
size_t expr_compute(const Expr *expr, Batch *batch, Vector *result);

/* After the last row, tells how many values a lenient expression has taken as NULL. */
void expr_warn(const Expr *expr, Tally *tally);

#define LENIENT_HELP "a value that cannot be converted is NULL, with a warning"
