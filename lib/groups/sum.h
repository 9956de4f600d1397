/* Exact sums, and the means, deviations and correlations that follow from them. Zeroed, they are of
 * no numbers. The order in which they are added does not matter. */
#pragma once

#include "values/decimal.h"

/* Unsigned units, in which two numbers can always be added. */
__extension__ typedef unsigned __int128 Amount __attribute__((aligned(8)));

/* Positive and negative numbers are summed apart. Each sum only grows, so whether it overflows does
 * not depend on the order of the rows. */
typedef struct {
    Amount positive, negative; /* meaningless after an overflow */
    uint64_t count;
    uint8_t scale;
    bool overflow;
} Sum;

/* A sum of products, in two's complement. It is no larger than the product of the sums of its
 * factors' sizes, so it fits if their Sums do. */
enum { PRODUCT_LIMBS = 4 };

typedef struct {
    uint64_t limb[PRODUCT_LIMBS];
} Product;

typedef struct {
    Sum sum;
    Product squares; /* with twice the sum's scale */
} Spread;

typedef struct {
    Spread x, y;
    Product products; /* with the two sums' scales added */
} Pairs;

void sum_add_unlike(Sum *sum, const Sum *more); /* their scales differ */
static inline void sum_add(Sum *sum, const Sum *more)
{
    if (sum->scale != more->scale) {
        sum_add_unlike(sum, more);
        return;
    }
    sum->count += more->count;
    sum->positive += more->positive;
    sum->negative += more->negative;
    if (more->overflow || sum->positive >= UNITS_LIMIT || sum->negative >= UNITS_LIMIT)
        sum->overflow = true;
}

void spread_add(Spread *spread, const Spread *more);
void pairs_add(Pairs *pairs, const Pairs *more);

void sum_take_unlike(Sum *sum, const Decimal *number);
static inline void sum_take(Sum *sum, const Decimal *number)
{
    if (sum->scale != number->scale) {
        sum_take_unlike(sum, number);
        return;
    }
    sum->count++;
    Amount *side = number->units >= 0 ? &sum->positive : &sum->negative;
    *side += (Amount)(number->units >= 0 ? number->units : -number->units);
    if (*side >= UNITS_LIMIT)
        sum->overflow = true;
}

void spread_take(Spread *spread, const Decimal *number);
void spread_give_back(Spread *spread, const Decimal *number); /* one that it has taken */
void pairs_take(Pairs *pairs, const Decimal *x, const Decimal *y);

typedef enum { RESULT_KNOWN, RESULT_NULL, RESULT_TOO_LARGE } Outcome;

Outcome sum_total(const Sum *sum, Decimal *total);
Outcome sum_mean(const Sum *sum, int scale, Decimal *mean);
Outcome pairs_correlation(const Pairs *pairs, int scale, Decimal *correlation);

/* Of a sample, or else of a whole population. */
Outcome spread_variance(const Spread *spread, bool of_sample, int scale, Decimal *variance);
Outcome spread_deviation(const Spread *spread, bool of_sample, int scale, Decimal *deviation);
Outcome pairs_covariance(const Pairs *pairs, bool of_sample, int scale, Decimal *covariance);
