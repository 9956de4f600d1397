/* A quick way through the commonest expressions, a column at a time. It knows only the ordinary
 * case: no NULL, no fault, and numbers that fit in 64 bits. Any other row is left in doubt, for the
 * nodes' own Evaluate to settle, so what an expression means is written only there. */
#pragma once

#include "expr/node.h"

/* Keeps in a rising list the rows for which a condition is true or in doubt, and returns their
 * number. Those in doubt are marked. */
size_t columns_select(const Node *node, Frame *frame, uint32_t *rows, size_t n, bool *in_doubt);

/* A number for each listed row, by row. In doubt, its scale is negative. */
const Decimal *columns_compute(const Node *node, Frame *frame, const uint32_t *rows, size_t n);

/* The column that a cast to a whole number reads, if that would change none of its fields. */
const Vector *columns_unchanged(const Node *node, const Frame *frame);

/* The nodes that have a quick way. */
Evaluate evaluate_junction, evaluate_comparison, evaluate_between, evaluate_in_sorted;
Evaluate evaluate_sum, evaluate_product, evaluate_fit;

enum { LESS = 1, SAME = 2, MORE = 4 }; /* the variant of a comparison is the outcomes that pass */
