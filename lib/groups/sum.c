#include "groups/sum.h"

#include "groups/wide.h"

static void widen_sum(Sum *sum, int scale)
{
    Decimal positive = {(Units)sum->positive, sum->scale},
            negative = {(Units)sum->negative, sum->scale};
    sum->overflow |= !decimal_rescale(&positive, scale) || !decimal_rescale(&negative, scale);
    sum->positive = (Amount)positive.units;
    sum->negative = (Amount)negative.units;
    sum->scale = (uint8_t)scale;
}

void sum_add_unlike(Sum *sum, const Sum *more)
{
    Sum widened = *more;
    widen_sum(sum->scale < more->scale ? sum : &widened, GREATER(sum->scale, more->scale));
    sum_add(sum, &widened);
}

static void sum_start(Sum *sum, const Decimal *number)
{
    *sum = (Sum){.count = 1, .scale = (uint8_t)number->scale};
    if (number->units >= 0)
        sum->positive = (Amount)number->units;
    else
        sum->negative = (Amount)-number->units;
}

void sum_take_unlike(Sum *sum, const Decimal *number)
{
    Sum one;
    sum_start(&one, number);
    if (sum->count)
        sum_add_unlike(sum, &one);
    else
        *sum = one;
}

static Units total_units(const Sum *sum)
{
    return (Units)(sum->positive - sum->negative);
}

Outcome sum_total(const Sum *sum, Decimal *total)
{
    *total = (Decimal){total_units(sum), sum->scale};
    if (sum->count == 0)
        return RESULT_NULL;
    return sum->overflow ? RESULT_TOO_LARGE : RESULT_KNOWN;
}

Outcome sum_mean(const Sum *sum, int scale, Decimal *mean)
{
    Outcome outcome = sum_total(sum, mean);
    if (outcome == RESULT_KNOWN && !decimal_divide(mean, (Decimal){sum->count, 0}, scale))
        return RESULT_TOO_LARGE;
    return outcome;
}

static Wide product_at(const Product *product, int own_scale, int scale)
{
    return wide_shift(wide_of_limbs(product->limb, PRODUCT_LIMBS), scale - own_scale);
}

static void product_of_wide(Product *product, Wide wide)
{
    memcpy(product->limb, wide.limb, sizeof product->limb);
}

__attribute__((noinline)) static void multiply_long(Product *product, Units a, Units b)
{
    product_of_wide(product, wide_multiply(wide_of(a), wide_of(b)));
}

static inline void multiply(Product *product, Units a, Units b)
{
    if (a != (int64_t)a || b != (int64_t)b) {
        multiply_long(product, a, b);
        return;
    }
    Units units = (Units)(int64_t)a * (int64_t)b;
    uint64_t sign = units < 0 ? UINT64_MAX : 0;
    *product = (Product){{(uint64_t)units, (uint64_t)((LimbPair)units >> 64), sign, sign}};
}

__attribute__((noinline)) static void add_unlike(Product *sum, int sum_scale, const Product *more,
                                                 int more_scale, int scale)
{
    product_of_wide(
        sum, wide_add(product_at(sum, sum_scale, scale), product_at(more, more_scale, scale)));
}

static void spread_start(Spread *spread, const Decimal *number)
{
    sum_start(&spread->sum, number);
    multiply(&spread->squares, number->units, number->units);
}

void spread_add(Spread *spread, const Spread *more)
{
    int own = 2 * spread->sum.scale, other = 2 * more->sum.scale;
    if (own == other)
        limbs_add(spread->squares.limb, more->squares.limb, PRODUCT_LIMBS);
    else if (more->sum.count)
        add_unlike(&spread->squares, own, &more->squares, other, GREATER(own, other));
    sum_add(&spread->sum, &more->sum);
}

void spread_take(Spread *spread, const Decimal *number)
{
    Spread one;
    spread_start(&one, number);
    spread_add(spread, &one);
}

void spread_give_back(Spread *spread, const Decimal *number)
{
    Spread less;
    sum_start(&less.sum, &(Decimal){-number->units, number->scale});
    less.sum.count = UINT64_MAX;
    multiply(&less.squares, number->units, -number->units);
    spread_add(spread, &less);
}

static int products_scale(const Pairs *pairs)
{
    return pairs->x.sum.scale + pairs->y.sum.scale;
}

void pairs_add(Pairs *pairs, const Pairs *more)
{
    int own = products_scale(pairs), other = products_scale(more);
    spread_add(&pairs->x, &more->x);
    spread_add(&pairs->y, &more->y);
    int scale = products_scale(pairs);
    if (own == scale && other == scale)
        limbs_add(pairs->products.limb, more->products.limb, PRODUCT_LIMBS);
    else if (more->x.sum.count)
        add_unlike(&pairs->products, own, &more->products, other, scale);
}

void pairs_take(Pairs *pairs, const Decimal *x, const Decimal *y)
{
    Pairs one;
    spread_start(&one.x, x);
    spread_start(&one.y, y);
    multiply(&one.products, x->units, y->units);
    pairs_add(pairs, &one);
}

/* n * sum(xy) - sum(x) * sum(y), which is the covariance times n * (n - 1). */
static Wide comoment(const Sum *x, const Sum *y, const Product *products)
{
    return wide_subtract(
        wide_multiply(wide_of(x->count), wide_of_limbs(products->limb, PRODUCT_LIMBS)),
        wide_multiply(wide_of(total_units(x)), wide_of(total_units(y))));
}

static Wide moment(const Spread *spread)
{
    return comoment(&spread->sum, &spread->sum, &spread->squares);
}

/* What turns a comoment into a covariance. */
static Wide comoment_divisor(const Sum *x, const Sum *y, bool of_sample)
{
    return wide_shift(wide_multiply(wide_of(x->count), wide_of(x->count - of_sample)),
                      x->scale + y->scale);
}

static Outcome covariance_of(const Sum *x, const Sum *y, const Product *products, bool of_sample,
                             int scale, Decimal *result)
{
    if (x->count <= of_sample)
        return RESULT_NULL;
    result->scale = scale;
    bool fits = !x->overflow && !y->overflow &&
                wide_quotient(wide_shift(comoment(x, y, products), scale),
                              comoment_divisor(x, y, of_sample), &result->units);
    return fits ? RESULT_KNOWN : RESULT_TOO_LARGE;
}

Outcome spread_variance(const Spread *spread, bool of_sample, int scale, Decimal *variance)
{
    return covariance_of(&spread->sum, &spread->sum, &spread->squares, of_sample, scale, variance);
}

Outcome pairs_covariance(const Pairs *pairs, bool of_sample, int scale, Decimal *covariance)
{
    return covariance_of(&pairs->x.sum, &pairs->y.sum, &pairs->products, of_sample, scale,
                         covariance);
}

Outcome spread_deviation(const Spread *spread, bool of_sample, int scale, Decimal *deviation)
{
    const Sum *sum = &spread->sum;
    if (sum->count <= of_sample)
        return RESULT_NULL;
    deviation->scale = scale;
    bool fits =
        !sum->overflow && wide_root(wide_shift(moment(spread), 2 * scale),
                                    comoment_divisor(sum, sum, of_sample), &deviation->units);
    return fits ? RESULT_KNOWN : RESULT_TOO_LARGE;
}

/* It is the root of its square, in which the scales cancel. */
Outcome pairs_correlation(const Pairs *pairs, int scale, Decimal *correlation)
{
    if (pairs->x.sum.overflow || pairs->y.sum.overflow)
        return RESULT_TOO_LARGE;
    Wide covariance = comoment(&pairs->x.sum, &pairs->y.sum, &pairs->products);
    Wide variances = wide_multiply(moment(&pairs->x), moment(&pairs->y));
    if (wide_sign(variances) == 0)
        return RESULT_NULL;
    Units size;
    if (!wide_root(wide_shift(wide_multiply(covariance, covariance), 2 * scale), variances, &size))
        return RESULT_TOO_LARGE;
    *correlation = (Decimal){wide_sign(covariance) * size, scale};
    return RESULT_KNOWN;
}
