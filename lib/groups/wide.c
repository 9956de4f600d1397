#include "groups/wide.h"

#include <math.h>

enum { LIMB_DIGITS = 19 };

static bool is_negative(Wide number)
{
    return number.limb[WIDE_LIMBS - 1] >> 63;
}

/* Up to the highest that is not zero. */
static size_t count_limbs(const Wide *number)
{
    size_t n = WIDE_LIMBS;
    while (n && !number->limb[n - 1])
        n--;
    return n;
}

Wide wide_of_limbs(const uint64_t *limbs, size_t n)
{
    Wide wide;
    uint64_t sign = limbs[n - 1] >> 63 ? UINT64_MAX : 0;
    for (size_t i = 0; i < WIDE_LIMBS; i++)
        wide.limb[i] = i < n ? limbs[i] : sign;
    return wide;
}

Wide wide_of(Units units)
{
    return wide_of_limbs((uint64_t[]){(uint64_t)units, (uint64_t)((LimbPair)units >> 64)}, 2);
}

int wide_sign(Wide number)
{
    return is_negative(number) ? -1 : count_limbs(&number) > 0;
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
    size_t a_limbs = count_limbs(&a), b_limbs = count_limbs(&b);
    for (size_t i = 0; i < a_limbs; i++) {
        LimbPair carry = 0;
        for (size_t k = 0; (k < b_limbs || carry) && i + k < WIDE_LIMBS; k++) {
            carry += (LimbPair)a.limb[i] * b.limb[k] + product.limb[i + k];
            product.limb[i + k] = (uint64_t)carry;
            carry >>= 64;
        }
    }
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
    int n = (int)count_limbs(&number);
    return n ? 64 * n - __builtin_clzll(number.limb[n - 1]) : 0;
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

/* Of a number that is not negative. */
static double approximate(Wide number)
{
    double value = 0;
    for (size_t i = count_limbs(&number); i > 0; i--)
        value = value * 0x1p64 + (double)number.limb[i - 1];
    return value;
}

/* The result is the largest r for which (2r - 1)^2 times the divisor is at most four times the
 * dividend. Floating point tells all but its last bits, and those are searched for. */
bool wide_root(Wide dividend, Wide divisor, Units *result)
{
    const double most_error = 0x1p-46; /* relative; well above that of these few roundings */
    double estimate = sqrt(approximate(dividend) / approximate(divisor));
    if (estimate > 1.5 * (double)UNITS_LIMIT)
        return false;
    Units margin = 1 + (Units)(estimate * most_error);
    Units low = GREATER((Units)estimate - margin, 0), high = (Units)estimate + margin;
    Wide bound = wide_multiply(wide_of(4), dividend);
    while (low < high) {
        Units trial = high - (high - low) / 2;
        Wide odd = wide_add(wide_of(trial), wide_of(trial - 1));
        if (is_negative(wide_subtract(bound, wide_multiply(wide_multiply(odd, odd), divisor))))
            high = trial - 1;
        else
            low = trial;
    }
    *result = low;
    return low < UNITS_LIMIT;
}

bool wide_quotient(Wide dividend, Wide divisor, Units *result)
{
    if (!wide_root(wide_multiply(dividend, dividend), wide_multiply(divisor, divisor), result))
        return false;
    *result *= wide_sign(dividend);
    return true;
}
