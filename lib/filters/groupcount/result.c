#include "result.h"

#include <stdlib.h>

Extras *extras_new(const Aggregates *all, size_t memory)
{
    Extras *extras = allocate(all->each.n, sizeof *extras);
    for (size_t i = 0; i < all->each.n; i++)
        extras[i].sample = sample_new(memory / GREATER(all->samples, 1));
    return extras;
}

static void keep_field(Extras *extras, Str field)
{
    extras->text.n = 0;
    buf_put(&extras->text, field);
}

static void collect(const Aggregate *aggregate, Extras *extras, Str field)
{
    if (extras->count == 0)
        keep_field(extras, STR("["));
    if (aggregate->function == COLLECT_LIST ||
        !table_add(&extras->seen, hash_str(field), 0, field, STR("")))
        collect_field(&extras->text, field, aggregate->kind, aggregate->name);
}

void extras_add(const Aggregate *aggregate, Extras *extras, Str field)
{
    Function function = aggregate->function;
    Decimal number;
    if (function >= FIRST)
        field = str_after(field, sizeof(uint64_t));
    if (function == ONLY && extras->count)
        die("column %s: a group or a subquery has more than one row, where one value is needed",
            aggregate->name);
    if (is_quantile(function))
        sample_add(&extras->sample, field);
    else if (takes_each_once(function) && !decimal_parse(field, &number))
        sum_take(&extras->sum, &number);
    else if (function >= COLLECT_LIST)
        collect(aggregate, extras, field);
    else if (function != DISTINCT &&
             (!extras->count || function == LAST ||
              (is_extreme(function) && field_beats(aggregate, field, buf_str(&extras->text)))))
        keep_field(extras, field);
    extras->count++;
}

void extras_free(const Aggregates *all, Extras *extras)
{
    for (size_t i = 0; i < all->each.n; i++) {
        buf_free(&extras[i].text);
        table_free(&extras[i].seen);
        sample_free(&extras[i].sample);
    }
    free(extras);
}

static Outcome compute_statistic(const Aggregate *aggregate, const void *part, Extras *extras,
                                 int scale, Decimal *result)
{
    Function function = aggregate->function;
    switch (function) {
    case SUM:
        return sum_total(part, result);
    case SUM_DISTINCT: /* with the decimal places of all the numbers */
        sum_add(&extras->sum, &(Sum){.scale = ((const Sum *)part)->scale});
        return sum_total(&extras->sum, result);
    case MEAN:
    case MEAN_DISTINCT:
        return sum_mean(function == MEAN ? part : &extras->sum, scale, result);
    case STDDEV:
    case STDDEV_POP:
        return spread_deviation(part, function == STDDEV, scale, result);
    case VARIANCE:
    case VARIANCE_POP:
        return spread_variance(part, function == VARIANCE, scale, result);
    case COVARIANCE:
    case COVARIANCE_POP:
        return pairs_covariance(part, function == COVARIANCE, scale, result);
    case CORRELATION:
        return pairs_correlation(part, scale, result);
    default:
        if (sample_size(&extras->sample) == 0)
            return RESULT_NULL;
        return sample_quantile(&extras->sample, aggregate->fraction, scale, result)
                   ? RESULT_KNOWN
                   : RESULT_TOO_LARGE;
    }
}

static void put_statistic(Buf *out, const Aggregate *aggregate, const void *part, Extras *extras,
                          Scale scale)
{
    Decimal result;
    Outcome outcome = compute_statistic(aggregate, part, extras, scale.places, &result);
    scale.trims &= aggregate->function != SUM && aggregate->function != SUM_DISTINCT;
    if (outcome == RESULT_TOO_LARGE)
        die("column %s: a %s is too large: the limit is 38 digits", aggregate->column_name,
            is_quantile(aggregate->function) ? "quantile" : "sum");
    if (outcome == RESULT_KNOWN)
        put_scaled(out, result, scale);
    else
        buf_put(out, NULL_FIELD);
}

static void put_result(Buf *out, const Aggregate *aggregate, const void *part, Extras *extras,
                       Scale scale)
{
    Function function = aggregate->function;
    if (is_extreme(function) && ((const Extreme *)part)->size)
        extras_add(aggregate, extras, extreme_field(part));
    if (function == COUNT_ROWS) {
        buf_put_number(out, *(const uint64_t *)part);
    } else if (function == DISTINCT) {
        buf_put_number(out, extras->count);
    } else if (function >= COLLECT_LIST) {
        put_escaped(out, extras->count ? buf_str(&extras->text) : STR("["));
        buf_putc(out, ']');
    } else if (function >= MIN) {
        buf_put(out, extras->count ? buf_str(&extras->text) : NULL_FIELD);
    } else {
        put_statistic(out, aggregate, part, extras, scale);
    }
}

void put_results(Rows *out, const Aggregates *all, const char *state, Extras *extras)
{
    ARRAY_EACH (aggregate, &all->each) {
        put_result(&out->text, aggregate, state + aggregate->offset, &extras[aggregate->source],
                   all->scale);
        end_field(out);
    }
    for (size_t i = 0; all->has_extras && i < all->each.n; i++) {
        extras[i].count = 0;
        extras[i].sum = (Sum){0};
        table_reuse(&extras[i].seen);
        sample_clear(&extras[i].sample);
    }
}
