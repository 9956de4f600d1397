#include "summary.h"

#include "json/walk.h"

static bool is_spread(Function function)
{
    return function >= VARIANCE && function <= STDDEV_POP;
}

_Noreturn static void too_large(const Summary *summary)
{
    die("column %s: a result is too large: the limit is 38 digits", summary->window->name);
}

void summary_clear(Summary *summary)
{
    summary->entered = summary->left = summary->different = 0;
    summary->queue.n = summary->front = summary->rivals.n = summary->best = 0;
    summary->sum = (Decimal){0};
    summary->spread = (Spread){0};
    table_reuse(&summary->values);
}

bool summary_counts(const Summary *summary, const Record *record)
{
    const Window *window = summary->window;
    bool picks = window->function >= FIRST || window->function == LAG || window->function == LEAD;
    if (!window->value.name || (picks && !window->skips_nulls))
        return true;
    Str field = record_span(record, window->value.span);
    return reads_numbers(window) ? !is_null_or_empty(field) : !is_null(field);
}

/* The sign is 1 for a row that enters, and -1 for one that leaves. */
static void add_number(Summary *summary, const Record *record, int sign)
{
    Decimal number = {0};
    record_number(record, summary->window->value.span, &number);
    if (is_spread(summary->window->function))
        (sign > 0 ? spread_take : spread_give_back)(&summary->spread, &number);
    else if (!decimal_add(&summary->sum, (Decimal){sign * number.units, number.scale}))
        too_large(summary);
}

/* True if the frame now has the value and did not before, or the other way round. */
static bool count_value(Summary *summary, Str field, int sign)
{
    Str value = field_value(field, &summary->scratch);
    Record *known = table_add(&summary->values, hash_str(value), 1, value, STR(""));
    if (known)
        known->order += (uint64_t)sign;
    bool changes = !known || known->order == (sign > 0);
    summary->different += changes ? (uint64_t)sign : 0;
    return changes;
}

/* ---- The queue. A record's order is its number among the rows that have entered. */

static const Record *queued(const Summary *summary, size_t offset)
{
    return (const void *)(summary->queue.s + offset);
}

/* Gives back the room of what has left, once that is most of it. */
static void shift_queue(Summary *summary)
{
    if (summary->front < 4096 || summary->front < summary->queue.n / 2)
        return;
    buf_drop(&summary->queue, summary->front);
    ARRAY_DROP(&summary->rivals, summary->best);
    ARRAY_EACH (rival, &summary->rivals)
        *rival -= summary->front;
    summary->front = summary->best = 0;
}

static void leave_queue(Summary *summary)
{
    if (summary->front == summary->queue.n ||
        queued(summary, summary->front)->order > summary->left)
        return;
    summary->front += record_size(queued(summary, summary->front));
    summary->best += summary->rivals.n > 0;
    shift_queue(summary);
}

static bool beats(const Summary *summary, Str field, Str other)
{
    Function function = summary->window->function;
    int order = compare_fields(field, other, summary->window->kind, summary->window->name);
    return function == MIN || function == LEAST ? order < 0 : order > 0;
}

/* A field that a later one beats can never be the best again. */
static void enter_rival(Summary *summary, Str field)
{
    while (summary->rivals.n > summary->best &&
           beats(summary, field, record_value(queued(summary, *ARRAY_LAST(&summary->rivals)))))
        summary->queue.n = summary->rivals.item[--summary->rivals.n];
    if (summary->window->from.open && summary->rivals.n)
        return;
    *ARRAY_PUSH(&summary->rivals) = summary->queue.n;
    record_append(&summary->queue, summary->entered, STR(""), field);
}

/* ---- Rows that come and go. */

void summary_enter(Summary *summary, const Record *record)
{
    const Window *window = summary->window;
    if (!summary_counts(summary, record))
        return;
    summary->entered++;
    Str field = record_span(record, window->value.span);
    if (is_extreme(window->function)) {
        enter_rival(summary, field);
    } else if (reads_numbers(window)) {
        add_number(summary, record, 1);
    } else if (window->function == DISTINCT) {
        count_value(summary, field, 1);
    } else if (is_collection(window->function)) {
        bool keeps_only_new = window->function == COLLECT_SET && window->from.open;
        if (!keeps_only_new || count_value(summary, field, 1))
            record_append(&summary->queue, summary->entered, STR(""), field);
    }
}

void summary_leave(Summary *summary, const Record *record)
{
    const Window *window = summary->window;
    if (!summary_counts(summary, record))
        return;
    summary->left++;
    if (is_extreme(window->function) || is_collection(window->function))
        leave_queue(summary);
    else if (reads_numbers(window))
        add_number(summary, record, -1);
    else if (window->function == DISTINCT)
        count_value(summary, record_span(record, window->value.span), -1);
}

/* ---- Results. */

static void put_collection(Summary *summary, Buf *out)
{
    const Window *window = summary->window;
    Buf *array = &summary->scratch;
    array->n = 0;
    buf_putc(array, '[');
    for (size_t at = summary->front; at < summary->queue.n; at += record_size(queued(summary, at)))
        collect_field(array, record_value(queued(summary, at)), window->kind, window->name);
    buf_putc(array, ']');
    if (window->function == COLLECT_SET && !window->from.open)
        json_drop_repeats(array);
    put_escaped(out, buf_str(array));
}

static Outcome share(const Summary *summary, const Record *record, Decimal *result)
{
    if (summary->sum.units == 0 || !record_number(record, summary->window->value.span, result))
        return RESULT_NULL;
    if (!decimal_divide(result, summary->sum, summary->scale.places + 2))
        return RESULT_TOO_LARGE;
    result->scale -= 2; /* percent */
    return RESULT_KNOWN;
}

static Outcome statistic(const Summary *summary, const Record *record, Decimal *result)
{
    Function function = summary->window->function;
    Decimal count = {summary->entered - summary->left, 0};
    int places = summary->scale.places;
    *result = summary->sum;
    if (count.units == 0)
        return RESULT_NULL;
    if (function == SHARE)
        return share(summary, record, result);
    if (function == VARIANCE || function == VARIANCE_POP)
        return spread_variance(&summary->spread, function == VARIANCE, places, result);
    if (function == STDDEV || function == STDDEV_POP)
        return spread_deviation(&summary->spread, function == STDDEV, places, result);
    return decimal_divide(result, count, places) ? RESULT_KNOWN : RESULT_TOO_LARGE;
}

void summary_put(Summary *summary, const Record *record, Buf *out)
{
    Function function = summary->window->function;
    uint64_t count = summary->entered - summary->left;
    Decimal result;
    if (function == COUNT_VALUES || function == DISTINCT) {
        buf_put_number(out, function == DISTINCT ? summary->different : count);
    } else if (is_collection(function)) {
        put_collection(summary, out);
    } else if (count == 0) {
        buf_put(out, NULL_FIELD);
    } else if (is_extreme(function)) {
        buf_put(out, record_value(queued(summary, summary->front)));
    } else if (function == SUM || function == RUNNING_SUM) {
        decimal_put(out, summary->sum);
    } else {
        Outcome outcome = statistic(summary, record, &result);
        if (outcome == RESULT_TOO_LARGE)
            too_large(summary);
        if (outcome == RESULT_KNOWN)
            put_scaled(out, result, summary->scale);
        else
            buf_put(out, NULL_FIELD);
    }
}

void summary_free(Summary *summary)
{
    table_free(&summary->values);
    buf_free(&summary->queue);
    ARRAY_FREE(&summary->rivals);
    buf_free(&summary->scratch);
}
