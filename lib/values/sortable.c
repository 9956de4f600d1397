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

/* How far from zero a number of at most 17 digits lies. */
static uint64_t count_steps(uint64_t size, int scale)
{
    int digits = count_digits(size), decade = DECIMAL_DIGITS - 1 - scale + digits;
    uint64_t mantissa = size * POWERS_OF_TEN[KEPT_DIGITS - digits];
    return 1 + (uint64_t)decade * DECADE + (mantissa - LEAST_MANTISSA);
}

__attribute__((noinline)) static Sortable sortable_of_long(Units units, int scale)
{
    Units size = units < 0 ? -units : units;
    bool exact = true;
    for (; size >= POWERS_OF_TEN[KEPT_DIGITS]; size /= 10) {
        exact &= size % 10 == 0;
        scale--;
    }
    uint64_t steps = count_steps((uint64_t)size, scale);
    return (Sortable){units < 0 ? ZERO - steps - !exact : ZERO + steps, exact};
}

Sortable sortable_of_units(Units units, int scale)
{
    int64_t narrow = (int64_t)units;
    uint64_t size = narrow < 0 ? -(uint64_t)narrow : (uint64_t)narrow;
    if (narrow != units || size >= POWERS_OF_TEN[KEPT_DIGITS])
        return sortable_of_long(units, scale);
    uint64_t steps = size ? count_steps(size, scale) : 0;
    return (Sortable){narrow < 0 ? ZERO - steps : ZERO + steps, true};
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
