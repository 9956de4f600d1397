#include "aggregate.h"

#include "groups/sum.h"
#include "values/sortable.h"

static bool is_sum(Function function)
{
    return function == SUM || function == MEAN || function == SUM_DISTINCT;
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

/* Takes the ,COL off a column's name. */
static char *cut_second(char *name, const Option *option, const char *argument)
{
    char *comma = strchr(name, ',');
    if (!comma)
        die_usage("--%s takes two columns, as [NAME=]COL,COL, not \"%s\"", option->name, argument);
    *comma = '\0';
    return comma + 1;
}

void aggregates_add(Aggregates *all, const Option *option, const char *argument)
{
    Function function = (Function)option->tag;
    const char *equals = function == COUNT_ROWS ? NULL : strchr(argument, '=');
    char *column = str_copy(str(equals ? equals + 1 : argument));
    Aggregate *aggregate = ARRAY_PUSH(&all->each);
    *aggregate = (Aggregate){function, column, column, .fraction = {5, 1}};
    if (function == QUANTILE)
        aggregate->fraction = cut_fraction(column, argument);
    if (takes_pairs(function))
        aggregate->second_name = cut_second(column, option, argument);
    if (takes_numbers(function))
        aggregate->kind = AS_NUMBERS;
    else if ((is_extreme(function) || function >= COLLECT_LIST) && cut_json_mark(column))
        aggregate->kind = AS_JSON;
    if (function != COUNT_ROWS)
        aggregate->name = result_name(option, argument, column);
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

static Expr *as_number(char *column, size_t threads)
{
    return expr_shortcut(&(Shortcut){column, "positive", .columns = {&column, .n = 1}}, threads,
                         true);
}

void aggregates_compile(Aggregates *all, size_t threads)
{
    ARRAY_EACH (aggregate, &all->each) {
        if (aggregate->condition)
            aggregate->test = expr_condition(aggregate->condition, threads, all->lenient);
        if (all->lenient && takes_numbers(aggregate->function))
            aggregate->number = as_number(aggregate->column_name, threads);
        if (all->lenient && aggregate->second_name)
            aggregate->second = as_number(aggregate->second_name, threads);
    }
}

void aggregates_warn(const Aggregates *all, Tally *tally)
{
    ARRAY_EACH (aggregate, &all->each) {
        const Expr *exprs[] = {aggregate->test, aggregate->number, aggregate->second};
        for (size_t i = 0; i < COUNT(exprs); i++)
            if (exprs[i])
                expr_warn(exprs[i], tally);
    }
}

static size_t part_size(const Aggregate *aggregate)
{
    if (is_sum(aggregate->function))
        return sizeof(Sum);
    if (is_spread(aggregate->function))
        return sizeof(Spread);
    if (takes_pairs(aggregate->function))
        return sizeof(Pairs);
    if (is_extreme(aggregate->function))
        return sizeof(Extreme);
    return aggregate->function == COUNT_ROWS && aggregate->condition ? sizeof(uint64_t) : 0;
}

static bool share_sample(const Aggregate *a, const Aggregate *b)
{
    return is_quantile(a->function) && is_quantile(b->function) && a->column == b->column &&
           !a->condition && !b->condition;
}

/* A name with a comma is one column, if there is such a column. */
static void bind_together(Aggregate *aggregate, Reader *reader)
{
    if (names_find(&reader->columns, str(aggregate->column_name)) == NOT_FOUND)
        names_split(&aggregate->together, aggregate->column_name, ',');
    else
        names_add(&aggregate->together, str(aggregate->column_name));
    aggregate->columns = reader_columns(reader, &aggregate->together);
}

void aggregates_bind(Aggregates *all, Reader *reader)
{
    all->state_size = sizeof(uint64_t);
    all->only_quantiles = all->each.n > 0;
    for (size_t i = 0; i < all->each.n; i++) {
        Aggregate *aggregate = &all->each.item[i];
        if (aggregate->function == DISTINCT)
            bind_together(aggregate, reader);
        else if (aggregate->function != COUNT_ROWS)
            aggregate->column = reader_column(reader, aggregate->column_name);
        if (aggregate->second_name)
            aggregate->second_column = reader_column(reader, aggregate->second_name);
        Expr *exprs[] = {aggregate->test, aggregate->number, aggregate->second};
        for (size_t k = 0; k < COUNT(exprs); k++)
            if (exprs[k])
                expr_bind(exprs[k], reader);
        aggregate->size = part_size(aggregate);
        aggregate->offset = aggregate->size ? all->state_size : 0;
        all->state_size += aggregate->size;
        while (aggregate->source < i &&
               !share_sample(aggregate, &all->each.item[aggregate->source]))
            aggregate->source++;
        all->samples += is_quantile(aggregate->function) && aggregate->source == i;
        all->only_quantiles &= is_quantile(aggregate->function);
        all->has_extras |= aggregate->function >= MEDIAN;
    }
    all->only_counts = all->state_size == sizeof(uint64_t) && !all->has_extras;
}

/* Keeps the rows that have a number in the column, and rejects those that have something else. */
static const Decimal *read_numbers(Batch *batch, size_t column, const Expr *lenient, Terms *terms)
{
    Vector converted;
    if (lenient)
        expr_compute(lenient, batch, &converted);
    const Decimal *numbers = lenient ? converted.numbers : batch_numbers(batch, column);
    size_t kept = 0;
    for (size_t i = 0, n = terms->n; i < n; i++) {
        uint32_t row = terms->rows[kept] = terms->rows[i];
        kept += numbers[row].scale >= 0;
        if (numbers[row].scale == BAD_NUMBER && !batch->gone[row])
            batch_reject(batch, row, column,
                         decimal_parse(batch_field(batch, column, row), &(Decimal){0}));
    }
    terms->n = kept;
    return numbers;
}

static void drop_nulls(const Batch *batch, size_t column, Terms *terms)
{
    size_t kept = 0;
    for (size_t i = 0; i < terms->n; i++) {
        uint32_t row = terms->rows[kept] = terms->rows[i];
        kept += !is_null(batch_field(batch, column, row));
    }
    terms->n = kept;
}

/* The condition comes first, so that it can keep out what is no number. */
static void read_own_terms(const Aggregate *aggregate, Batch *batch, Terms *terms)
{
    Function function = aggregate->function;
    if (aggregate->test)
        terms->n = expr_select(aggregate->test, batch, terms->rows, terms->n);
    if (takes_pairs(function)) { /* both columns are checked in every row */
        Terms all = *terms;
        terms->numbers = read_numbers(batch, aggregate->column, aggregate->number, terms);
        terms->seconds = read_numbers(batch, aggregate->second_column, aggregate->second, &all);
    } else if (takes_numbers(function)) {
        terms->numbers = read_numbers(batch, aggregate->column, aggregate->number, terms);
    } else if (function == DISTINCT) {
        for (size_t i = 0; i < aggregate->together.n; i++)
            drop_nulls(batch, aggregate->columns[i], terms);
    } else if (function != COUNT_ROWS && function != ONLY) {
        drop_nulls(batch, aggregate->column, terms);
    }
}

Terms *read_terms(const Aggregates *all, Batch *batch)
{
    Terms *terms = arena_take(batch->arena, all->each.n * sizeof *terms), good = {0};
    size_t given = good.n = batch_list(batch, good.rows);
    for (size_t i = 0; i < all->each.n; i++) {
        terms[i] = good;
        read_own_terms(&all->each.item[i], batch, &terms[i]);
        if (memchr(batch->gone, true, given))
            good.n = batch_list(batch, good.rows);
    }
    for (Terms *own = terms; good.n < given && own < terms + all->each.n; own++) {
        size_t kept = 0;
        for (size_t i = 0; i < own->n; i++)
            kept += !batch->gone[own->rows[kept] = own->rows[i]];
        own->n = kept;
    }
    return terms;
}

__attribute__((noinline)) bool field_beats(const Aggregate *aggregate, Str candidate, Str best)
{
    Function function = aggregate->function;
    int order = compare_fields(candidate, best, aggregate->kind, aggregate->name);
    if (order == 0)
        return str_compare(candidate, best) < 0;
    return (order < 0) == (function == MIN || function == LEAST);
}

static bool extreme_beats(const Aggregate *aggregate, const Extreme *candidate, const Extreme *best)
{
    if (!candidate->size || !best->size)
        return candidate->size;
    if (candidate->word != best->word)
        return (candidate->word < best->word) == (aggregate->function == MIN);
    Str a = extreme_field(candidate), b = extreme_field(best);
    return !str_equal(a, b) && field_beats(aggregate, a, b);
}

static void take_extreme(const Aggregate *aggregate, Extreme *best, Str field,
                         const Decimal *number)
{
    Extreme candidate = {number ? sortable_of(*number).word : 0, (uint8_t)(field.n + 1), {0}};
    if (best->size && candidate.word != best->word &&
        (candidate.word < best->word) != (aggregate->function == MIN))
        return;
    memcpy(candidate.field, field.s, sizeof candidate.field); /* it has slack */
    if (field.n <= LONGEST_EXTREME && extreme_beats(aggregate, &candidate, best))
        *best = candidate;
}

void take_terms(const Aggregate *aggregate, const Batch *batch, const Terms *terms,
                char *const *states)
{
    Function function = aggregate->function;
    const Decimal *numbers = terms->numbers;
    size_t offset = aggregate->offset;
    const uint32_t *row = terms->rows, *end = row + (aggregate->size ? terms->n : 0);
    for (; is_sum(function) && row < end; row++)
        sum_take((void *)(states[*row] + offset), &numbers[*row]);
    for (; row < end; row++) {
        void *part = states[*row] + offset;
        if (function == COUNT_ROWS)
            ++*(uint64_t *)part;
        else if (is_spread(function))
            spread_take(part, &numbers[*row]);
        else if (!takes_pairs(function))
            take_extreme(aggregate, part, batch_field(batch, aggregate->column, *row),
                         numbers ? &numbers[*row] : NULL);
        else if (terms->seconds[*row].scale >= 0)
            pairs_take(part, &numbers[*row], &terms->seconds[*row]);
    }
}

void state_combine(void *into, const void *from, const void *aggregates)
{
    const Aggregates *all = aggregates;
    *(uint64_t *)into += *(const uint64_t *)from;
    if (all->only_counts)
        return;
    ARRAY_EACH (aggregate, &all->each) {
        Function function = aggregate->function;
        void *part = (char *)into + aggregate->offset;
        const void *other = (const char *)from + aggregate->offset;
        if (aggregate->size == 0)
            continue;
        if (is_sum(function))
            sum_add(part, other);
        else if (is_spread(function))
            spread_add(part, other);
        else if (takes_pairs(function))
            pairs_add(part, other);
        else if (function == COUNT_ROWS)
            *(uint64_t *)part += *(const uint64_t *)other;
        else if (extreme_beats(aggregate, other, part))
            *(Extreme *)part = *(const Extreme *)other;
    }
}
