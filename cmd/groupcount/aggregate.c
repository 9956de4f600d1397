#include "aggregate.h"

/* Gains and losses are summed apart. Each only grows, so whether it overflows does not depend on
 * the order of the rows. */
typedef struct {
    Units gains, losses;
    uint64_t count;
    uint8_t scale;
    bool overflow;
} Sum;

typedef struct {
    uint8_t size; /* 1 + the field's length; 0 if there is none */
    char field[39];
} Extreme;

static bool is_sum(Function function)
{
    return function == SUM || function == MEAN;
}

static bool is_extreme(Function function)
{
    return function >= MIN && function <= GREATEST;
}

void aggregates_add(Aggregates *all, Function function, const char *argument)
{
    static const char *const prefixes[] = {"",     "sum_",   "mean_",     "min_",
                                           "max_", "least_", "greatest_", "distinct_"};
    const char *equals = function == COUNT_ROWS ? NULL : strchr(argument, '=');
    all->each = reallocate(all->each, all->n + 1, sizeof *all->each);
    all->each[all->n++] = (Aggregate){
        .function = function,
        .name = equals ? format("%.*s", (int)(equals - argument), argument)
                       : format("%s%s", prefixes[function], argument),
        .column_name = equals ? equals + 1 : argument,
        .offset = all->state_size,
    };
    all->state_size += is_sum(function) ? sizeof(Sum) : is_extreme(function) ? sizeof(Extreme) : 0;
}

bool is_extra(const Aggregate *aggregate, Str field)
{
    return !is_null(field) && (aggregate->function == DISTINCT ||
                               (is_extreme(aggregate->function) && field.n >= sizeof(Extreme)));
}

bool state_of_row(const Aggregates *all, Block *block, const Row *row, char *state)
{
    for (const Aggregate *aggregate = all->each; aggregate < all->each + all->n; aggregate++) {
        Function function = aggregate->function;
        if (function == COUNT_ROWS || function == DISTINCT)
            continue;
        Str field = row_field(row, aggregate->column);
        Decimal number = {0};
        const char *fault = function > MAX || is_null(field) ? NULL : decimal_parse(field, &number);
        if (fault) {
            reject_row(block, row, aggregate->column, fault);
            return false;
        }
        void *part = state + aggregate->offset;
        if (is_sum(function)) {
            *(Sum *)part = (Sum){GREATER(number.units, 0), -LESSER(number.units, 0),
                                 !is_null(field), (uint8_t)number.scale, false};
            continue;
        }
        Extreme *extreme = memset(part, 0, sizeof *extreme);
        if (!is_null(field) && !is_extra(aggregate, field)) {
            extreme->size = (uint8_t)(field.n + 1);
            memcpy(extreme->field, field.s, field.n);
        }
    }
    return true;
}

__attribute__((noinline)) static void widen_sum(Sum *sum, int scale)
{
    Decimal gains = {sum->gains, sum->scale}, losses = {sum->losses, sum->scale};
    sum->overflow |= !decimal_rescale(&gains, scale) || !decimal_rescale(&losses, scale);
    sum->gains = gains.units;
    sum->losses = losses.units;
    sum->scale = (uint8_t)scale;
}

static void add_sums(Sum *sum, const Sum *more)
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

static int compare_values(Str a, Str b)
{
    Buf first = {0}, second = {0};
    int order = str_compare(field_value(a, &first), field_value(b, &second));
    if (first.s || second.s) {
        buf_free(&first);
        buf_free(&second);
    }
    return order;
}

/* Of two spellings of one value, the bytewise first wins. */
__attribute__((noinline)) static bool beats(Function function, Str challenger, Str holder)
{
    Decimal a, b;
    bool numbers = function <= MAX && !decimal_parse(challenger, &a) && !decimal_parse(holder, &b);
    int order = numbers ? decimal_compare(a, b) : compare_values(challenger, holder);
    if (order == 0)
        return str_compare(challenger, holder) < 0;
    return (order < 0) == (function == MIN || function == LEAST);
}

static Str extreme_field(const Extreme *extreme)
{
    return (Str){extreme->field, extreme->size - 1U};
}

void state_combine(void *into, const void *from, const void *aggregates)
{
    const Aggregates *all = aggregates;
    *(uint64_t *)into += *(const uint64_t *)from;
    for (size_t i = 0; all->state_size > sizeof(uint64_t) && i < all->n; i++) {
        Function function = all->each[i].function;
        void *part = (char *)into + all->each[i].offset;
        const void *other = (const char *)from + all->each[i].offset;
        Extreme *holder = part;
        const Extreme *challenger = other;
        if (is_sum(function))
            add_sums(part, other);
        else if (is_extreme(function) && challenger->size &&
                 (!holder->size ||
                  beats(function, extreme_field(challenger), extreme_field(holder))))
            *holder = *challenger;
    }
}

void extras_add(const Aggregate *aggregate, Extras *extras, Str field)
{
    if (aggregate->function != DISTINCT &&
        (!extras->count || beats(aggregate->function, field, buf_str(&extras->best)))) {
        extras->best.n = 0;
        buf_put(&extras->best, field);
    }
    extras->count++;
}

static void put_sum(Buf *out, const Aggregates *all, const Aggregate *aggregate, const Sum *sum)
{
    Decimal total = {sum->gains - sum->losses, sum->scale};
    bool is_mean = aggregate->function == MEAN && sum->count;
    if (sum->overflow ||
        (is_mean && !decimal_divide(&total, (Decimal){sum->count, 0}, (int)all->scale)))
        die("column %s: a sum is too large: the limit is 38 digits", aggregate->column_name);
    if (sum->count)
        decimal_put(out, total);
    else
        buf_put(out, NULL_FIELD);
}

void put_result(Rows *out, const Aggregates *all, const Aggregate *aggregate, const char *state,
                Extras *extras)
{
    const void *part = state + aggregate->offset;
    if (is_sum(aggregate->function)) {
        put_sum(&out->text, all, aggregate, part);
    } else if (is_extreme(aggregate->function)) {
        if (((const Extreme *)part)->size)
            extras_add(aggregate, extras, extreme_field(part));
        buf_put(&out->text, extras->count ? buf_str(&extras->best) : NULL_FIELD);
    } else {
        buf_put_number(&out->text, aggregate->function == DISTINCT
                                       ? extras->count
                                       : *(const uint64_t *)(const void *)state);
    }
    end_field(out);
    extras->count = 0;
}
