#include "aggregate.h"

#include <stdlib.h>

#include "sum.h"

typedef struct {
    uint8_t size; /* 1 + the field's length; 0 if there is none */
    char field[39];
} Extreme;

static bool is_sum(Function function)
{
    return function == SUM || function == MEAN;
}

static bool takes_numbers(Function function)
{
    return function >= SUM && function <= MAX;
}

static bool is_extreme(Function function)
{
    return function >= MIN && function <= GREATEST;
}

/* Takes the :P off a column's name. */
static Decimal cut_fraction(char *name, const char *argument)
{
    enum { MOST_PLACES = 18 }; /* so that it can be multiplied by any count */
    char *colon = strrchr(name, ':');
    Decimal fraction;
    if (!colon || decimal_parse(str(colon + 1), &fraction) || fraction.units < 0 ||
        decimal_compare(fraction, (Decimal){1, 0}) > 0 || fraction.scale > MOST_PLACES)
        die_usage(
            "--quantile takes [NAME=]COL:P, where P is from 0 to 1 with at most %d decimals, not \"%s\"",
            MOST_PLACES, argument);
    *colon = '\0';
    return fraction;
}

void aggregates_add(Aggregates *all, Function function, const char *argument)
{
    static const char *const prefixes[] = {"",        "sum_",      "mean_",    "stddev_",
                                           "median_", "quantile_", "min_",     "max_",
                                           "least_",  "greatest_", "distinct_"};
    const char *equals = function == COUNT_ROWS ? NULL : strchr(argument, '=');
    char *column_name = str_copy(str(equals ? equals + 1 : argument));
    Decimal fraction = function == QUANTILE ? cut_fraction(column_name, argument) : (Decimal){5, 1};
    *ARRAY_PUSH(&all->each) = (Aggregate){
        .function = function,
        .name = equals ? format("%.*s", (int)(equals - argument), argument)
                       : format("%s%s", prefixes[function], column_name),
        .column_name = column_name,
        .fraction = fraction,
    };
}

void aggregates_limit(Aggregates *all, const char *condition)
{
    Aggregate *last = ARRAY_LAST(&all->each);
    if (!last)
        die_usage("--if follows the aggregate that it limits, as in --count NAME --if EXPR");
    if (last->condition)
        die_usage("%s has --if twice; join the conditions with AND or OR", last->name);
    last->condition = condition;
}

void aggregates_compile(Aggregates *all, size_t threads)
{
    ARRAY_EACH (aggregate, &all->each)
        if (aggregate->condition)
            aggregate->test = expr_condition(aggregate->condition, threads);
}

static size_t part_size(const Aggregate *aggregate)
{
    if (is_sum(aggregate->function))
        return sizeof(Sum);
    if (aggregate->function == STDDEV)
        return sizeof(Spread);
    if (is_extreme(aggregate->function))
        return sizeof(Extreme);
    return aggregate->function == COUNT_ROWS && aggregate->condition ? sizeof(uint64_t) : 0;
}

static bool share_sample(const Aggregate *a, const Aggregate *b)
{
    return is_quantile(a->function) && is_quantile(b->function) && a->column == b->column &&
           !a->condition && !b->condition;
}

void aggregates_bind(Aggregates *all, Reader *reader)
{
    all->state_size = sizeof(uint64_t);
    all->only_quantiles = all->each.n > 0;
    for (size_t i = 0; i < all->each.n; i++) {
        Aggregate *aggregate = &all->each.item[i];
        if (aggregate->function != COUNT_ROWS)
            aggregate->column = reader_column(reader, aggregate->column_name);
        if (aggregate->test)
            expr_bind(aggregate->test, reader);
        aggregate->offset = part_size(aggregate) ? all->state_size : 0;
        all->state_size += part_size(aggregate);
        while (aggregate->source < i &&
               !share_sample(aggregate, &all->each.item[aggregate->source]))
            aggregate->source++;
        all->samples += is_quantile(aggregate->function) && aggregate->source == i;
        all->only_quantiles &= is_quantile(aggregate->function);
        all->has_extras |= aggregate->function >= MEDIAN;
    }
}

bool is_extra(const Aggregate *aggregate, Str field)
{
    Function function = aggregate->function;
    return !is_null(field) && (function == DISTINCT || is_quantile(function) ||
                               (is_extreme(function) && field.n >= sizeof(Extreme)));
}

static void start_part(const Aggregate *aggregate, const Term *term, void *part)
{
    Function function = aggregate->function;
    if (is_null(term->field)) {
        memset(part, 0, part_size(aggregate));
    } else if (is_sum(function)) {
        *(Sum *)part = sum_of(term->number);
    } else if (function == STDDEV) {
        spread_start(part, term->number);
    } else if (is_extreme(function)) {
        Extreme *extreme = memset(part, 0, sizeof *extreme);
        if (!is_extra(aggregate, term->field)) {
            extreme->size = (uint8_t)(term->field.n + 1);
            memcpy(extreme->field, term->field.s, term->field.n);
        }
    } else if (function == COUNT_ROWS) {
        *(uint64_t *)part = 1;
    }
}

/* The condition comes first, so that it can keep out what is no number. False if the row is bad. */
static bool read_term(const Aggregate *aggregate, Block *block, const Row *row, Term *term)
{
    Function function = aggregate->function;
    ExprVerdict verdict = aggregate->test ? expr_test(aggregate->test, block, row) : EXPR_HOLDS;
    if (verdict != EXPR_HOLDS) {
        term->field = NULL_FIELD;
        return verdict == EXPR_FAILS;
    }
    term->field = function == COUNT_ROWS ? STR("") : row_field(row, aggregate->column);
    if (!takes_numbers(function) || is_null(term->field))
        return true;
    const char *fault = decimal_parse(term->field, &term->number);
    if (fault)
        reject_row(block, row, aggregate->column, fault);
    return !fault;
}

bool state_of_row(const Aggregates *all, Block *block, const Row *row, Term *terms, char *state)
{
    for (size_t i = 0; i < all->each.n; i++) {
        const Aggregate *aggregate = &all->each.item[i];
        if (!read_term(aggregate, block, row, &terms[i]))
            return false;
        start_part(aggregate, &terms[i], state + aggregate->offset);
    }
    return true;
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
    for (size_t i = 0; all->state_size > sizeof(uint64_t) && i < all->each.n; i++) {
        Function function = all->each.item[i].function;
        void *part = (char *)into + all->each.item[i].offset;
        const void *other = (const char *)from + all->each.item[i].offset;
        Extreme *holder = part;
        const Extreme *challenger = other;
        if (is_sum(function))
            sum_add(part, other);
        else if (function == STDDEV)
            spread_add(part, other);
        else if (function == COUNT_ROWS && all->each.item[i].condition)
            *(uint64_t *)part += *(const uint64_t *)other;
        else if (is_extreme(function) && challenger->size &&
                 (!holder->size ||
                  beats(function, extreme_field(challenger), extreme_field(holder))))
            *holder = *challenger;
    }
}

Extras *extras_new(const Aggregates *all, size_t memory)
{
    Extras *extras = allocate(all->each.n, sizeof *extras);
    for (size_t i = 0; i < all->each.n; i++)
        extras[i].sample = sample_new(memory / GREATER(all->samples, 1));
    return extras;
}

void extras_add(const Aggregate *aggregate, Extras *extras, Str field)
{
    if (is_quantile(aggregate->function)) {
        sample_add(&extras->sample, field);
    } else if (aggregate->function != DISTINCT &&
               (!extras->count || beats(aggregate->function, field, buf_str(&extras->best)))) {
        extras->best.n = 0;
        buf_put(&extras->best, field);
    }
    extras->count++;
}

void extras_free(const Aggregates *all, Extras *extras)
{
    for (size_t i = 0; i < all->each.n; i++) {
        buf_free(&extras[i].best);
        sample_free(&extras[i].sample);
    }
    free(extras);
}

/* Of an aggregate that is worked out from numbers. False if it is NULL. */
static bool work_out(const Aggregate *aggregate, const void *part, Extras *extras, int scale,
                     Decimal *result)
{
    Function function = aggregate->function;
    uint64_t count =
        is_quantile(function) ? sample_size(&extras->sample) : ((const Sum *)part)->count;
    if (count < (function == STDDEV ? 2U : 1U))
        return false;
    bool fits;
    if (function == SUM)
        fits = sum_total(part, result);
    else if (function == MEAN)
        fits = sum_mean(part, scale, result);
    else if (function == STDDEV)
        fits = spread_deviation(part, scale, result);
    else
        fits = sample_quantile(&extras->sample, aggregate->fraction, scale, result);
    if (!fits)
        die("column %s: a %s is too large: the limit is 38 digits", aggregate->column_name,
            is_quantile(function) ? "quantile" : "sum");
    return true;
}

static void put_result(Buf *out, const Aggregate *aggregate, const void *part, Extras *extras,
                       int scale)
{
    Decimal result;
    if (aggregate->function == COUNT_ROWS) {
        buf_put_number(out, *(const uint64_t *)part);
    } else if (aggregate->function == DISTINCT) {
        buf_put_number(out, extras->count);
    } else if (is_extreme(aggregate->function)) {
        if (((const Extreme *)part)->size)
            extras_add(aggregate, extras, extreme_field(part));
        buf_put(out, extras->count ? buf_str(&extras->best) : NULL_FIELD);
    } else if (work_out(aggregate, part, extras, scale, &result)) {
        decimal_put(out, result);
    } else {
        buf_put(out, NULL_FIELD);
    }
}

void put_results(Rows *out, const Aggregates *all, const char *state, Extras *extras)
{
    ARRAY_EACH (aggregate, &all->each) {
        put_result(&out->text, aggregate, state + aggregate->offset, &extras[aggregate->source],
                   (int)all->scale);
        end_field(out);
    }
    for (size_t i = 0; all->has_extras && i < all->each.n; i++) {
        extras[i].count = 0;
        sample_clear(&extras[i].sample);
    }
}
