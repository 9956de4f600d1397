/* Exact sums, and the means and deviations that follow from them. Zeroed, they are of no numbers.
 * The order in which they are added does not matter. */
#pragma once

#include "values/decimal.h"

/* Gains and losses are summed apart. Each only grows, so whether it overflows does not depend on
 * the order of the rows. */
typedef struct {
    Units gains, losses;
    uint64_t count;
    uint8_t scale;
    bool overflow;
} Sum;

/* The squares come to less than those of the gains and the losses, so they fit if the sum does. */
enum { SQUARE_LIMBS = 4 };

typedef struct {
    Sum sum;
    uint64_t squares[SQUARE_LIMBS]; /* with twice the sum's scale */
} Spread;

static inline Sum sum_of(Decimal number)
{
    return (Sum){GREATER(number.units, 0), -LESSER(number.units, 0), 1, (uint8_t)number.scale,
                 false};
}

void spread_start(Spread *spread, Decimal number);

void sum_add(Sum *sum, const Sum *more);
void spread_add(Spread *spread, const Spread *more);

/* These are false if a result has too many digits. */
bool sum_total(const Sum *sum, Decimal *total);
bool sum_mean(const Sum *sum, int scale, Decimal *mean);                    /* of one or more */
bool spread_deviation(const Spread *spread, int scale, Decimal *deviation); /* of two or more */
