/* What each type accepts, and how it is then spelt. */
#include "schema/schema.h"

#include <strings.h>

#include "place/county.h"
#include "place/grid.h"
#include "rows/field.h"
#include "values/decimal.h"
#include "values/instant.h"

static bool all_digits(Str text)
{
    for (size_t i = 0; i < text.n; i++)
        if (!is_digit(text.s[i]))
            return false;
    return true;
}

bool column_accepts_code(const Column *column, Str field)
{
    Grid grid;
    Zone county;
    Instant instant;
    uint64_t whole;
    switch (column->type) {
    case TYPE_TEXT:
        return field.n > 2;
    case TYPE_DIGITS:
        return field.n && all_digits(field);
    case TYPE_INTEGER:
        return field.n < 19 && whole_parse(field, &whole) && field.s[0] != '0' &&
               (int64_t)whole >= column->least && (int64_t)whole <= column->most;
    case TYPE_STAMP:
        return stamp_parse(field, &instant);
    case TYPE_SPAN:
        return is_span(span_parse(field));
    case TYPE_GRID:
        return grid_parse(field, &grid);
    case TYPE_COUNTY:
        return county_parse(field, &county);
    default:
        return false;
    }
}

/* Drops the commas of 1,234.50. Without a point, or in other places, they could be decimal. */
static Str without_thousands(Str text, Buf *scratch)
{
    const char *point = memchr(text.s, '.', text.n);
    if (!point || !str_has(text, ','))
        return text;
    for (const char *p = text.s; p < text.s + text.n; p++) {
        bool due = p < point && (point - p) % 4 == 0 && p > text.s && is_digit(p[-1]);
        if (due != (*p == ','))
            return text;
        if (!due)
            buf_putc(scratch, *p);
    }
    return buf_str(scratch);
}

static const char *spell_number(const Column *column, Str text, Buf *out)
{
    Decimal given, number;
    const char *fault = decimal_parse(without_thousands(text, out), &given);
    out->n = 0;
    if (fault && str_has(text, ','))
        return "has a comma that could mean decimals or thousands: write 1234.50";
    if (fault)
        return fault;
    number = given;
    if (column->type != TYPE_DOUBLE && !decimal_rescale(&number, column->scale))
        return "has more than the limit of 38 digits";
    if (column->type == TYPE_INTEGER && decimal_compare(number, given) != 0)
        return "is not a whole number";
    if (column->type == TYPE_INTEGER &&
        (number.units < column->least || number.units > column->most))
        return "is out of range";
    decimal_put(out, number);
    return NULL;
}

static const char *spell_degrees(const Column *column, Str text, Buf *out)
{
    Decimal degrees;
    const char *fault = decimal_parse(text, &degrees);
    if (fault)
        return fault;
    if (decimal_compare(degrees, (Decimal){.units = column->least}) < 0 ||
        decimal_compare(degrees, (Decimal){.units = column->most}) > 0)
        return "is out of range; is the place unknown, or are longitude and latitude swapped?";
    buf_put(out, text);
    return NULL;
}

static const char *spell_boolean(Str text, Buf *out)
{
    static const char *const words[] = {"false", "true", "f", "t", "0", "1"};
    for (size_t i = 0; i < COUNT(words); i++) {
        if (text.n == strlen(words[i]) && strncasecmp(text.s, words[i], text.n) == 0) {
            buf_put(out, str(words[i % 2]));
            return NULL;
        }
    }
    return "is neither true nor false";
}

static const char *spell_time(Type type, Str text, Buf *out)
{
    Instant instant;
    bool has_time;
    const char *fault = restore_id(&text); /* a stamp looks like a number */
    if (!fault)
        fault = instant_parse(text, &instant, &has_time);
    if (fault)
        return fault;
    if (type == TYPE_DATE)
        put_date(out, instant_day(instant));
    else if (type == TYPE_TIME)
        put_instant(out, instant);
    else
        put_stamp(out, instant);
    return type == TYPE_STAMP && !has_time ? "has no time of day" : NULL;
}

static const char *spell_span(Str text, Buf *out)
{
    Str first;
    if (is_scientific(text))
        return SCIENTIFIC;
    str_cut(&text, ',', &first);
    const char *fault = spell_time(TYPE_STAMP, str_trim(first), out);
    if (fault || !text.s)
        return fault;
    buf_putc(out, ',');
    return spell_time(TYPE_STAMP, str_trim(text), out);
}

static const char *spell_code(const Column *column, Str text, Buf *out)
{
    const char *fault = restore_id(&text);
    if (fault)
        return fault;
    buf_put(out, text);
    if (column->type == TYPE_ID || column_accepts(column, text))
        return NULL;
    if (column->type == TYPE_GRID)
        return NOT_A_GRID;
    return column->type == TYPE_COUNTY ? NOT_A_COUNTY : "is not digits";
}

/* A request's target need not begin with a slash, but then it is one word. */
static const char *spell_path(Str text, Buf *out)
{
    buf_put(out, text);
    if (text.s[0] != '/' &&
        (str_has(text, ' ') || memmem(text.s, text.n, "\\t", 2) || text.s[0] == '{'))
        return "is not a path; an access log is read by logflat, or in a build with WEB_FORMAT=access";
    return NULL;
}

static const char *spell(const Column *column, Str text, Buf *out)
{
    switch (column->type) {
    case TYPE_INTEGER:
    case TYPE_DECIMAL:
    case TYPE_DOUBLE:
        return spell_number(column, text, out);
    case TYPE_BOOLEAN:
        return spell_boolean(text, out);
    case TYPE_DATE:
    case TYPE_TIME:
    case TYPE_STAMP:
        return spell_time(column->type, text, out);
    case TYPE_SPAN:
        return spell_span(text, out);
    case TYPE_DEGREES:
        return spell_degrees(column, text, out);
    case TYPE_PATH:
        return spell_path(text, out);
    default:
        return spell_code(column, text, out);
    }
}

static bool is_nothing(Type type, Str text)
{
    if (type == TYPE_TEXT)
        return is_null(text);
    if (text.n == 0 || means_null(text))
        return true;
    if (type == TYPE_DATE || type == TYPE_TIME || type == TYPE_STAMP || type == TYPE_SPAN)
        return is_zero_date(text);
    return type == TYPE_ID && text.n <= 2 && str_span(text, '-') == text.n;
}

const char *column_normalise(const Column *column, Str *field, Buf *scratch)
{
    Str text = column->type == TYPE_TEXT ? *field : unwrapped(*field);
    if (text.n == 0 && column->rules & RULE_NONEMPTY)
        return "is empty";
    if (is_nothing(column->type, text)) {
        *field = NULL_FIELD;
        if (!(column->rules & RULE_REQUIRED))
            return NULL;
        return text.n ? "is NULL" : "is empty";
    }
    if (column->type == TYPE_TEXT)
        return NULL;

    scratch->n = 0;
    const char *fault = spell(column, text, scratch);
    if (!fault && !str_equal(*field, buf_str(scratch)))
        *field = buf_str(scratch);
    return fault;
}
