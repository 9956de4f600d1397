#include "sum.h"

#include "values/wide.h"

__attribute__((noinline)) static void widen_sum(Sum *sum, int scale)
{
    Decimal gains = {sum->gains, sum->scale}, losses = {sum->losses, sum->scale};
    sum->overflow |= !decimal_rescale(&gains, scale) || !decimal_rescale(&losses, scale);
    sum->gains = gains.units;
    sum->losses = losses.units;
    sum->scale = (uint8_t)scale;
}

void sum_add(Sum *sum, const Sum *more)
{
    Sum widened;
    if (sum->scale < more->scale) {
        widen_sum(sum, more->scale);
    } else if (more->scale < sum->scale) {
        widened = *more;
        widen_sum(&widened, sum->scale);
        more = &widened;
    }
    sum->count += more->count;
    if (more->overflow || more->gains >= UNITS_LIMIT - sum->gains ||
        more->losses >= UNITS_LIMIT - sum->losses) {
        sum->overflow = true;
        return;
    }
    sum->gains += more->gains;
    sum->losses += more->losses;
}

bool sum_total(const Sum *sum, Decimal *total)
{
    *total = (Decimal){sum->gains - sum->losses, sum->scale};
    return !sum->overflow;
}

bool sum_mean(const Sum *sum, int scale, Decimal *mean)
{
    return sum_total(sum, mean) && decimal_divide(mean, (Decimal){sum->count, 0}, scale);
}

void spread_start(Spread *spread, Decimal number)
{
    *spread = (Spread){.sum = sum_of(number)};
    Units size = number.units < 0 ? -number.units : number.units;
    uint64_t limbs[SQUARE_LIMBS] = {(uint64_t)size, (uint64_t)(size >> 64)};
    limbs_multiply(spread->squares, limbs, limbs, SQUARE_LIMBS);
}

static Wide squares_at(const Spread *spread, int scale)
{
    Wide squares = {0};
    memcpy(squares.limb, spread->squares, sizeof spread->squares);
    return wide_shift(squares, 2 * (scale - spread->sum.scale));
}

void spread_add(Spread *spread, const Spread *more)
{
    if (spread->sum.scale == more->sum.scale) {
        limbs_add(spread->squares, more->squares, SQUARE_LIMBS);
    } else if (more->sum.count) {
        int scale = GREATER(spread->sum.scale, more->sum.scale);
        Wide squares = wide_add(squares_at(spread, scale), squares_at(more, scale));
        memcpy(spread->squares, squares.limb, sizeof spread->squares);
    }
    sum_add(&spread->sum, &more->sum);
}

/* The variance is (n * squares - total^2) / (n * (n - 1)). */
bool spread_deviation(const Spread *spread, int scale, Decimal *deviation)
{
    Decimal total;
    if (!sum_total(&spread->sum, &total))
        return false;
    Wide n = wide_of(spread->sum.count), units = wide_of(total.units);
    Wide dividend = wide_subtract(wide_multiply(n, squares_at(spread, total.scale)),
                                  wide_multiply(units, units));
    Wide divisor = wide_multiply(n, wide_of(spread->sum.count - 1));
    deviation->scale = scale;
    return wide_root(wide_shift(dividend, 2 * scale), wide_shift(divisor, 2 * total.scale),
                     &deviation->units);
}
