/* Expressions in Hive's SQL; pipehouse-expr(7) has the language. An expression is compiled once,
 * for use by that many threads until exit. Whatever is wrong with its text is misuse, and the
 * message points at the place.
 *
 *     Expr *test = expr_condition("amount > 0", command.threads, false);
 *     expr_bind(test, reader);
 *     ...
 *     if (expr_test(test, block, &row) == EXPR_HOLDS)
 */
#pragma once

#include "rows/block.h"

typedef struct Expr Expr;

/* If it is lenient, a value that cannot be converted is NULL, and makes no bad row. Call this after
 * the last row, to tell how many there were. */
void expr_warn(const Expr *expr, Tally *tally);

/* ---- A condition on the rows of a reader. */

typedef enum {
    EXPR_FAILS, /* false or NULL */
    EXPR_HOLDS,
    EXPR_REJECTED, /* the row was bad, and has been set aside */
} ExprVerdict;

Expr *expr_condition(const char *text, size_t threads, bool lenient);
void expr_bind(Expr *expr, Reader *reader);
ExprVerdict expr_test(const Expr *expr, Block *block, const Row *row);

/* ---- A value, from fields that the caller finds. */

typedef struct {
    Str field;
    bool plain; /* it is NULL or its own value */
} Operand;

Expr *expr_value(const char *text, size_t threads, bool lenient);
const Names *expr_columns(const Expr *expr);                   /* those it names, each once */
void expr_check_columns(const Expr *expr, const Names *known); /* any other is misuse */

/* Takes an operand for each of its columns. The result lasts until the thread's next use of the
 * expression. False if the row was bad, and has been set aside. */
bool expr_compute(const Expr *expr, Block *block, const Row *row, const Operand *operands,
                  Operand *result);
