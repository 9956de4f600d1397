#include "values/wide.h"

enum { LIMB_DIGITS = 19 };

static bool is_negative(Wide number)
{
    return number.limb[WIDE_LIMBS - 1] >> 63;
}

Wide wide_of(Units units)
{
    Wide wide = {{(uint64_t)units, (uint64_t)((LimbPair)units >> 64)}};
    for (size_t i = 2; units < 0 && i < WIDE_LIMBS; i++)
        wide.limb[i] = UINT64_MAX;
    return wide;
}

Wide wide_add(Wide a, Wide b)
{
    limbs_add(a.limb, b.limb, WIDE_LIMBS);
    return a;
}

Wide wide_subtract(Wide a, Wide b)
{
    for (size_t i = 0; i < WIDE_LIMBS; i++)
        b.limb[i] = ~b.limb[i];
    return wide_add(wide_add(a, b), wide_of(1));
}

Wide wide_multiply(Wide a, Wide b)
{
    Wide product = {0};
    limbs_multiply(product.limb, a.limb, b.limb, WIDE_LIMBS);
    return product;
}

Wide wide_shift(Wide number, int places)
{
    for (; places > 0; places -= LIMB_DIGITS)
        number = wide_multiply(wide_of(POWERS_OF_TEN[LESSER(places, LIMB_DIGITS)]), number);
    return number;
}

static int count_bits(Wide number)
{
    for (int i = WIDE_LIMBS - 1; i >= 0; i--)
        if (number.limb[i])
            return 64 * (i + 1) - __builtin_clzll(number.limb[i]);
    return 0;
}

/* Of a number that is not negative, rounding down. */
static Wide divide(Wide number, uint64_t divisor)
{
    LimbPair rest = 0;
    for (int i = count_bits(number) / 64; i >= 0; i--) {
        rest = rest << 64 | number.limb[i];
        number.limb[i] = (uint64_t)(rest / divisor);
        rest %= divisor;
    }
    return number;
}

bool wide_round(Wide number, int places, Units *result)
{
    Wide size = is_negative(number) ? wide_subtract(wide_of(0), number) : number;
    if (places > 0)
        size = wide_add(size, wide_shift(wide_of(5), places - 1));
    else
        size = wide_shift(size, -places);
    for (; places > 0; places -= LIMB_DIGITS)
        size = divide(size, POWERS_OF_TEN[LESSER(places, LIMB_DIGITS)]);
    if (count_bits(size) > 127)
        return false;
    Units units = (Units)((LimbPair)size.limb[1] << 64 | size.limb[0]);
    *result = is_negative(number) ? -units : units;
    return units < UNITS_LIMIT;
}

/* The result is the largest r for which (r - 1/2)^2 is at most the quotient. Its bits are tried
 * from the highest that it can have. */
bool wide_root(Wide dividend, Wide divisor, Units *result)
{
    Wide bound = wide_multiply(wide_of(4), dividend);
    int highest = (count_bits(dividend) - count_bits(divisor) + 1) / 2 + 1;
    Units root = 0;
    for (int bit = LESSER(highest, 126); bit >= 0; bit--) {
        Units trial = root | (Units)1 << bit;
        Wide odd = wide_add(wide_of(trial), wide_of(trial - 1));
        if (!is_negative(wide_subtract(bound, wide_multiply(wide_multiply(odd, odd), divisor))))
            root = trial;
    }
    *result = root;
    return root < UNITS_LIMIT;
}
