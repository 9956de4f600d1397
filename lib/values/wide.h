/* Signed integers of 640 bits: room for what exact statistics make of 38-digit decimals on their
 * way to a result. Nothing checks for overflow. */
#pragma once

#include "values/decimal.h"

enum { WIDE_LIMBS = 10 };

typedef struct {
    uint64_t limb[WIDE_LIMBS]; /* two's complement, least significant first */
} Wide;

__extension__ typedef unsigned __int128 LimbPair;

/* These two work on any n limbs, and drop what does not fit. The product starts as zero. */
static inline void limbs_add(uint64_t *sum, const uint64_t *more, size_t n)
{
    LimbPair carry = 0;
    for (size_t i = 0; i < n; i++) {
        carry += (LimbPair)sum[i] + more[i];
        sum[i] = (uint64_t)carry;
        carry >>= 64;
    }
}

static inline void limbs_multiply(uint64_t *product, const uint64_t *a, const uint64_t *b, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        LimbPair carry = 0;
        for (size_t k = 0; a[i] && i + k < n; k++) {
            carry += (LimbPair)a[i] * b[k] + product[i + k];
            product[i + k] = (uint64_t)carry;
            carry >>= 64;
        }
    }
}

Wide wide_of(Units units);
Wide wide_add(Wide a, Wide b);
Wide wide_subtract(Wide a, Wide b);
Wide wide_multiply(Wide a, Wide b);
Wide wide_shift(Wide number, int places); /* times 10^places, which is from 0 */

/* These round half away from zero, and are false if the result has more than 38 digits. */
bool wide_round(Wide number, int places, Units *result);    /* over 10^places, of either sign */
bool wide_root(Wide dividend, Wide divisor, Units *result); /* the square root of their quotient */
