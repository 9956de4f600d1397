#include "schema/spelling.h"

#include "values/decimal.h"

const bool IS_ALPHANUMERIC[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true};

/* Zero-width characters, the byte order mark, and the marks of direction that phones put around
 * a number. */
static bool is_invisible(const char *text)
{
    const unsigned char *s = (const unsigned char *)text;
    if (s[0] == 0xe2 && s[1] == 0x80)
        return (s[2] >= 0x8b && s[2] <= 0x8f) || (s[2] >= 0xaa && s[2] <= 0xae);
    return memcmp(s, "\ufeff", 3) == 0 || memcmp(s, "\u2060", 3) == 0;
}

static bool is_escaped_space(const char *text)
{
    return text[0] == '\\' && (text[1] == 't' || text[1] == 'r' || text[1] == 'n');
}

/* The last backslash of an even run is itself escaped. */
static bool ends_with_escaped_space(Str field)
{
    size_t run = 0;
    while (run + 2 <= field.n && field.s[field.n - 2 - run] == '\\')
        run++;
    return run % 2 && is_escaped_space(field.s + field.n - 2);
}

static Str without_padding(Str field)
{
    field = str_trim(field);
    if (field.n >= 2 && is_escaped_space(field.s))
        return str_after(field, 2);
    if (field.n >= 3 && is_invisible(field.s))
        return str_after(field, 3);
    if (ends_with_escaped_space(field))
        return (Str){field.s, field.n - 2};
    if (field.n >= 3 && is_invisible(field.s + field.n - 3))
        return (Str){field.s, field.n - 3};
    return (Str){field.s, field.n - (field.n && field.s[field.n - 1] == 0)};
}

static Str without_wrapper(Str field)
{
    static const char *const wrappers[][2] = {
        {"=\"", "\""},    {"\"=\"\"", "\"\"\""},
        {"=T(\"", "\")"}, {"\"", "\""},
        {"'", "'"},       {"'", ""},
        {"`", "`"},       {"`", ""},
        {"b'", "'"},
    };
    for (size_t i = 0; field.n && i < COUNT(wrappers); i++) {
        if (field.s[0] != wrappers[i][0][0])
            continue;
        Str before = str(wrappers[i][0]), after = str(wrappers[i][1]);
        if (str_starts(field, before) && str_ends(str_after(field, before.n), after))
            return (Str){field.s + before.n, field.n - before.n - after.n};
    }
    return field;
}

Str unwrapped(Str field)
{
    if (field.n > 1 && is_digit(field.s[0]) && is_digit(field.s[field.n - 1]))
        return field;
    for (size_t before = SIZE_MAX; field.n < before;) {
        before = field.n;
        field = without_wrapper(without_padding(field));
    }
    return field;
}

bool means_null(Str text)
{
    static const char *const words[] = {
        "\\N", "\\\\N", "NULL", "null", "Null", "(null)", "(NULL)", "<null>", "[NULL]", "None",
        "nan", "NaN",   "NaT",  "<NA>", "NA",   "N/A",    "n/a",    "#N/A",   "nil",    "undefined",
    };
    if (text.n == 0 || is_digit(text.s[0]))
        return false;
    for (size_t i = 0; i < COUNT(words); i++)
        if (text.s[0] == words[i][0] && str_equal(text, str(words[i])))
            return true;
    return false;
}

bool is_zero_date(Str text)
{
    if (text.n < strlen("00000000") || !str_starts(text, STR("0000")))
        return false;
    for (size_t i = 0; i < text.n; i++)
        if (!text.s[i] || !strchr("0-/:. T", text.s[i]))
            return false;
    return true;
}

static size_t count_digits(Str text)
{
    size_t n = 0;
    while (n < text.n && is_digit(text.s[n]))
        n++;
    return n;
}

/* Java, and so Hive and Spark, write a double from ten million up as 1.38E10. */
static bool is_java_scientific(Str text)
{
    if (count_digits(text) != 1 || !str_starts(str_after(text, 1), STR(".")))
        return false;
    Str rest = str_after(text, 2);
    rest = str_after(rest, count_digits(rest));
    return rest.n > 1 && (rest.s[0] | 0x20) == 'e' &&
           count_digits(str_after(rest, 1)) == rest.n - 1;
}

/* 1,234,567, or the same with no-break spaces. */
static bool has_thousands(Str text)
{
    size_t first = count_digits(text);
    Str rest = str_after(text, first);
    Str mark = str_starts(rest, STR(",")) ? STR(",") : STR("\u00a0");
    if (first == 0 || first > 3 || rest.n == 0)
        return false;
    for (; str_starts(rest, mark); rest = str_after(rest, mark.n + 3))
        if (count_digits(str_after(rest, mark.n)) != 3)
            return false;
    return rest.n == 0;
}

/* ０ to ９, as a Chinese keyboard can type them. */
static bool starts_with_wide_digit(Str text)
{
    return str_starts(text, STR("\xef\xbc")) && text.n >= 3 && (unsigned char)text.s[2] >= 0x90 &&
           (unsigned char)text.s[2] <= 0x99;
}

/* #REF!, #NAME?, and the ##### of a column that is too narrow. */
static bool is_cell_error(Str text)
{
    return text.n > 3 && text.s[0] == '#' &&
           (str_ends(text, STR("!")) || str_ends(text, STR("?")) || str_span(text, '#') == text.n);
}

const char *restore_id(Str *text)
{
    const Str exact_floats = STR("9007199254740992"); /* 2^53 */
    if (is_scientific(*text) || is_java_scientific(*text))
        return SCIENTIFIC;
    if (has_thousands(*text))
        return "has its digits in groups, as a spreadsheet shows a number: format the column as text";
    if (starts_with_wide_digit(*text))
        return "has full-width digits: write 0 to 9";
    if (is_cell_error(*text))
        return "is a spreadsheet's error mark";

    Str number = str_after(*text, str_starts(*text, STR("-")));
    Str digits = {number.s, count_digits(number)}, rest = str_after(number, digits.n);
    if (!digits.n || rest.n < 2 || rest.s[0] != '.' ||
        str_span(str_after(rest, 1), '0') < rest.n - 1)
        return NULL;
    /* A float is written with one zero. More come from a decimal, which is exact. */
    if (rest.n == 2 && (digits.n > exact_floats.n ||
                        (digits.n == exact_floats.n && str_compare(digits, exact_floats) >= 0)))
        return "ends in .0, and is too long to have come through a float unchanged";
    text->n -= rest.n;
    return NULL;
}
