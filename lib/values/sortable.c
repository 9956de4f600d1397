#include "values/sortable.h"

/* The words count the numbers of 17 significant digits outwards from zero, a decade at a time. */
enum { KEPT_DIGITS = 17 };
static const uint64_t ZERO = UINT64_C(1) << 63;
static const uint64_t LEAST_MANTISSA = 10000000000000000, DECADE = 90000000000000000;

static int count_digits(uint64_t number)
{
    int fewest = (64 - __builtin_clzll(number)) * 1233 >> 12; /* times the logarithm of 2 */
    return fewest + (number >= POWERS_OF_TEN[fewest]);
}

Sortable sortable_of(Decimal number)
{
    if (number.units == 0)
        return (Sortable){ZERO, true};
    Units size = number.units < 0 ? -number.units : number.units;
    int decade = DECIMAL_DIGITS - 1 - number.scale;
    bool exact = true;
    for (; size >= POWERS_OF_TEN[KEPT_DIGITS]; size /= 10) {
        exact &= size % 10 == 0;
        decade++;
    }
    int digits = count_digits((uint64_t)size);
    uint64_t mantissa = (uint64_t)size * POWERS_OF_TEN[KEPT_DIGITS - digits];
    uint64_t steps = 1 + (uint64_t)(decade + digits) * DECADE + (mantissa - LEAST_MANTISSA);
    return (Sortable){number.units < 0 ? ZERO - steps - !exact : ZERO + steps, exact};
}

Decimal sortable_number(uint64_t word)
{
    if (word == ZERO)
        return (Decimal){0};
    uint64_t steps = (word < ZERO ? ZERO - word : word - ZERO) - 1;
    uint64_t mantissa = LEAST_MANTISSA + steps % DECADE;
    int scale = DECIMAL_DIGITS - 1 + KEPT_DIGITS - (int)(steps / DECADE);
    for (; scale > 0 && mantissa % 10 == 0; scale--)
        mantissa /= 10;
    Units units = mantissa;
    for (; scale < 0; scale++)
        units *= 10;
    return (Decimal){word < ZERO ? -units : units, scale};
}
