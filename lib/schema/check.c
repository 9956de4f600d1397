/* What each type accepts, and how it is then spelt. */
#include "schema/schema.h"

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

bool column_accepts(const Column *column, Str field)
{
    Grid grid;
    Zone county;
    Instant instant;
    uint64_t whole;
    switch (column->type) {
    case TYPE_TEXT:
        return field.n > 2;
    case TYPE_ID: /* an exponent is a plus and two digits, as spreadsheets write it */
        return field.n > 2 && field.s[field.n - 3] != '+';
    case TYPE_DIGITS:
        return field.n && all_digits(field);
    case TYPE_INTEGER:
        return field.n < 19 && whole_parse(field, &whole) && field.s[0] != '0' &&
               (int64_t)whole >= column->least && (int64_t)whole <= column->most;
    case TYPE_STAMP:
        return stamp_parse(field, &instant);
    case TYPE_SPAN:
        return span_valid(field);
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
    if (fault)
        return fault != SCIENTIFIC && str_has(text, ',')
                   ? "has a comma that could mean decimals or thousands: write 1234.50"
                   : fault;
    number = given;
    if (!decimal_rescale(&number, column->scale))
        return "has more than the limit of 38 digits";
    if (column->type == TYPE_INTEGER && decimal_compare(number, given) != 0)
        return "is not a whole number";
    if (column->type == TYPE_INTEGER &&
        (number.units < column->least || number.units > column->most))
        return "is out of range";
    decimal_put(out, number);
    return NULL;
}

static const char *spell_time(Type type, Str text, Buf *out)
{
    Instant instant;
    bool has_time;
    const char *fault = is_scientific(text) ? SCIENTIFIC : instant_parse(text, &instant, &has_time);
    if (fault)
        return fault;
    if (type == TYPE_DATE)
        put_date(out, instant_day(instant));
    else if (type == TYPE_TIME)
        put_instant(out, instant);
    else
        put_stamp(out, instant);
    return has_time || type == TYPE_DATE || type == TYPE_TIME ? NULL : "has no time of day";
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
    if (is_scientific(text))
        return SCIENTIFIC;
    text.n -=
        str_ends(text, STR(".0")) ? 2 : 0; /* a column with gaps, after a trip through floats */
    buf_put(out, text);
    if (column_accepts(column, text))
        return NULL;
    return column->type == TYPE_GRID     ? NOT_A_GRID
           : column->type == TYPE_COUNTY ? NOT_A_COUNTY
                                         : "is not digits";
}

static const char *normalise(const Column *column, Str *field, Buf *scratch)
{
    bool textual = column->type == TYPE_TEXT || column->type == TYPE_ID;
    Str text = textual ? *field : str_trim(*field);
    if (text.n == 0 && column->rules & RULE_NONEMPTY)
        return "is empty";
    if (is_null(text) || (text.n == 0 && !textual)) {
        *field = NULL_FIELD;
        return !(column->rules & RULE_REQUIRED) ? NULL : text.n ? "is NULL" : "is empty";
    }
    if (textual)
        return column->type == TYPE_ID && is_scientific(text) ? SCIENTIFIC : NULL;

    const char *fault;
    scratch->n = 0;
    if (column->type == TYPE_INTEGER || column->type == TYPE_DECIMAL)
        fault = spell_number(column, text, scratch);
    else if (column->type == TYPE_SPAN)
        fault = spell_span(text, scratch);
    else if (column->type == TYPE_DATE || column->type == TYPE_TIME || column->type == TYPE_STAMP)
        fault = spell_time(column->type, text, scratch);
    else
        fault = spell_code(column, text, scratch);
    if (!fault && !str_equal(*field, buf_str(scratch)))
        *field = buf_str(scratch);
    return fault;
}

const char *column_check(const Column *column, Str *field, Buf *scratch)
{
    return column_accepts(column, *field) ? NULL : normalise(column, field, scratch);
}
