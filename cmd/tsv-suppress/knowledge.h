/* What a reader can work out by linear algebra, as one figure after another is revealed.
 *
 * A quantity is kept as a linear form in the unknowns that are still free. To reveal one is a step
 * of Gaussian elimination: its form becomes zero. A secret would be given away if its form became
 * zero too, that is, if it is a multiple of the revealed one. Constant terms make no difference, so
 * there are none. Coefficients are taken modulo the prime 2^61 - 1, so that they do not grow.
 *
 * A zeroed Knowledge has no quantities. */
#pragma once

#include "bytes/array.h"
#include "groups/table.h"

typedef uint32_t Quantity;

typedef struct {
    ARRAY(struct Form) forms; /* by quantity */
    ARRAY(struct Unknown) unknowns;
    Table coefficients;       /* by quantity and unknown */
    ARRAY(struct Term) terms; /* of the form at hand */
} Knowledge;

Quantity quantity_zero(Knowledge *known);
Quantity quantity_unknown(Knowledge *known); /* it is quickest if they are revealed in this order */
void quantity_add(Knowledge *known, Quantity sum, Quantity part);
void quantity_subtract(Knowledge *known, Quantity sum, Quantity part);

void keep_secret(Knowledge *known, Quantity quantity);

/* Reveals a quantity, unless that gives a secret away. Either way it cannot be used again. */
bool try_to_reveal(Knowledge *known, Quantity quantity);

void knowledge_free(Knowledge *known);
