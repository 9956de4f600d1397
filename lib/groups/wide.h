/* Signed integers of 960 bits: room for what exact statistics make of 38-digit decimals on their
 * way to a result. Nothing checks for overflow. */
#pragma once

#include "values/decimal.h"

enum { WIDE_LIMBS = 15 };

typedef struct {
    uint64_t limb[WIDE_LIMBS]; /* two's complement, least significant first */
} Wide;

__extension__ typedef unsigned __int128 LimbPair;

/* Works on any n limbs, and drops what does not fit. */
static inline void limbs_add(uint64_t *sum, const uint64_t *more, size_t n)
{
    bool carry = false;
    for (size_t i = 0; i < n; i++) {
        uint64_t limb = sum[i] + more[i];
        sum[i] = limb + carry;
        carry = (limb < more[i]) | (sum[i] < limb);
    }
}

Wide wide_of(Units units);
Wide wide_of_limbs(const uint64_t *limbs, size_t n); /* fewer, also in two's complement */
int wide_sign(Wide number);                          /* -1, 0 or 1 */
Wide wide_add(Wide a, Wide b);
Wide wide_subtract(Wide a, Wide b);
Wide wide_multiply(Wide a, Wide b);
Wide wide_shift(Wide number, int places); /* times 10^places, which is from 0 */

/* These round half away from zero, and are false if the result has more than 38 digits. */
bool wide_round(Wide number, int places, Units *result);    /* over 10^places, of either sign */
bool wide_root(Wide dividend, Wide divisor, Units *result); /* the square root of their quotient */
bool wide_quotient(Wide dividend, Wide divisor, Units *result); /* the divisor is positive */
