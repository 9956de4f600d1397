#include "values/spelling.h"

#include <strings.h>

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
    /* The first pair that fits counts. A Chinese keyboard types the curly quotes. */
    static const char *const wrappers[][2] = {
        {"=\"", "\""},    {"\"=\"\"", "\"\"\""},
        {"=T(\"", "\")"}, {"\"", "\""},
        {"'", "'"},       {"'", ""},
        {"`", "`"},       {"`", ""},
        {"b'", "'"},      {"u'", "'"},
        {"“", "”"},       {"‘", "’"},
        {"‘", ""},        {"’", ""},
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

static Str without_brackets(Str text)
{
    static const char *const pairs[] = {"()", "[]", "<>", "{}"};
    for (size_t i = 0; text.n > 2 && i < COUNT(pairs); i++)
        if (text.s[0] == pairs[i][0] && text.s[text.n - 1] == pairs[i][1])
            return (Str){text.s + 1, text.n - 2};
    return text;
}

typedef int Compare(const char *a, const char *b, size_t n);

static bool is_among(Str text, const char *const *words, size_t n, Compare *compare)
{
    for (size_t i = 0; i < n; i++)
        if ((text.s[0] | 0x20) == (words[i][0] | 0x20) && text.n == strlen(words[i]) &&
            compare(text.s, words[i], text.n) == 0)
            return true;
    return false;
}

bool means_null(Str text)
{
    static const char *const any_case[] = {"null", "none", "undefined", "n/a", "#n/a"};
    /* In another case these are names: Nan, Nat, Na, Nil. */
    static const char *const exact[] = {"\\N", "\\\\N", "nan", "NaN", "NAN",
                                        "NaT", "NA",    "nil", "NIL"};
    /* What Excel's pivot tables and Google Analytics print. */
    static const char *const labels[] = {"(blank)", "(空白)", "(not set)"};
    if (text.n == 0 || is_digit(text.s[0]))
        return false;
    Str word = without_brackets(text);
    return is_among(word, any_case, COUNT(any_case), strncasecmp) ||
           is_among(word, exact, COUNT(exact), strncmp) ||
           is_among(text, labels, COUNT(labels), strncmp);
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

/* Such as .0 or .00, with this mark for the point. */
static bool is_zero_fraction(Str text, char point)
{
    return text.n >= 2 && text.s[0] == point && str_span(str_after(text, 1), '0') == text.n - 1;
}

/* 1,234,567 or 1,234,567.00, or the same with no-break spaces. */
static bool has_thousands(Str text)
{
    const Str marks[] = {STR(","), STR("\u00a0"), STR("\u202f")};
    size_t first = count_digits(text);
    for (size_t i = 0; first >= 1 && first <= 3 && i < COUNT(marks); i++) {
        Str rest = str_after(text, first), mark = marks[i];
        if (!str_starts(rest, mark))
            continue;
        while (str_starts(rest, mark) && count_digits(str_after(rest, mark.n)) == 3)
            rest = str_after(rest, mark.n + 3);
        return rest.n == 0 || is_zero_fraction(rest, '.');
    }
    return false;
}

static bool is_control(char c)
{
    return (unsigned char)c < ' ';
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

/* A float is written with one zero. More zeros come from a decimal, which is exact. */
static bool may_be_rounded(Str digits, Str fraction)
{
    const Str limit = STR("9007199254740992"); /* 2^53 */
    if (!str_equal(fraction, STR(".0")))
        return false;
    return digits.n > limit.n || (digits.n == limit.n && str_compare(digits, limit) >= 0);
}

const char *restore_id(Str *text)
{
    if (is_scientific(*text) || is_java_scientific(*text))
        return SCIENTIFIC;
    if (has_thousands(*text))
        return "has its digits in groups, as a spreadsheet shows a number: format the column as text";
    if (starts_with_wide_digit(*text))
        return "has full-width digits: write 0 to 9";
    if (is_cell_error(*text))
        return "is a spreadsheet's error mark";
    if (text->n && (is_control(text->s[0]) || is_control(text->s[text->n - 1])))
        return "begins or ends with a control character";

    Str number = str_after(*text, str_starts(*text, STR("-")));
    Str digits = {number.s, count_digits(number)}, fraction = str_after(number, digits.n);
    if (digits.n && is_zero_fraction(fraction, ','))
        return "has a decimal comma, as a spreadsheet shows a number: format the column as text";
    if (!digits.n || !is_zero_fraction(fraction, '.'))
        return NULL;
    if (may_be_rounded(digits, fraction))
        return "ends in .0, and is too long to have come through a float unchanged";
    text->n -= fraction.n;
    return NULL;
}
