#include "values/time_format.h"

#include <time.h>

#include "values/decimal.h"

static bool join_time(Date date, int hour, int minute, int second, Instant *time)
{
    if (!date_exists(date) || hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 ||
        second > 59)
        return false;
    *time = (Instant)date_day(date) * DAY + hour * HOUR + minute * MINUTE + second;
    return true;
}

/* ---- Seconds and milliseconds since 1970. */

/* From 1973 to 2286. As milliseconds, they all fall in the first four months of 1970. */
static const int64_t FEWEST_SECONDS = 100000000, MOST_SECONDS = 10000000000;

static const char *read_epoch(const TimeFormat *format, Str text, Instant *local)
{
    const int64_t far = (int64_t)(LAST_DAY + 2) * DAY;
    Decimal number;
    const char *fault = is_scientific(text) ? SCIENTIFIC : decimal_parse(text, &number);
    if (fault)
        return fault;
    decimal_round(&number, 0, ROUND_DOWN);
    if (number.units <= -1000 * far || number.units >= 1000 * far)
        return OUTSIDE_YEARS;
    int64_t count = (int64_t)number.units;
    if (format->kind == TIME_EPOCH_MS && count >= FEWEST_SECONDS && count < MOST_SECONDS)
        return "would be early in 1970; seconds need the format epoch";
    if (format->kind == TIME_EPOCH_MS)
        return timezone_local(count / 1000 - (count % 1000 < 0), local);
    if (count <= -far || count >= far)
        return OUTSIDE_YEARS "; milliseconds need the format epoch-ms";
    return timezone_local(count, local);
}

/* ---- ISO 8601, with or without its hyphens and colons. */

static bool skip_one_of(Str *text, const char *marks)
{
    for (; text->n && *marks; marks++) {
        if (text->s[0] == *marks) {
            *text = str_after(*text, 1);
            return true;
        }
    }
    return false;
}

static bool starts_with_digit(Str text)
{
    return text.n && is_digit(text.s[0]);
}

/* -1 unless there are so many digits. */
static int take_number(Str *text, size_t digits)
{
    int number = 0;
    for (; digits; digits--, *text = str_after(*text, 1)) {
        if (!starts_with_digit(*text))
            return -1;
        number = number * 10 + text->s[0] - '0';
    }
    return number;
}

/* Minutes or seconds, which may be left out. */
static int take_sixtieths(Str *text)
{
    return skip_one_of(text, ":") || starts_with_digit(*text) ? take_number(text, 2) : 0;
}

static bool take_iso_time(Str *text, Instant *time)
{
    Date date = {.year = take_number(text, 4)};
    bool hyphens = skip_one_of(text, "-");
    date.month = take_number(text, 2);
    date.day = skip_one_of(text, "-") == hyphens ? take_number(text, 2) : -1;
    if (text->n == 0)
        return join_time(date, 0, 0, 0, time);
    int hour = skip_one_of(text, "Tt ") ? take_number(text, 2) : -1;
    int minute = take_sixtieths(text);
    size_t before_seconds = text->n;
    int second = take_sixtieths(text);
    if (text->n < before_seconds && skip_one_of(text, ".,")) {
        if (!starts_with_digit(*text))
            return false;
        while (starts_with_digit(*text))
            *text = str_after(*text, 1);
    }
    return join_time(date, hour, minute, second, time);
}

static const char *read_iso(Str text, Instant *local)
{
    int offset = 0;
    if (!take_iso_time(&text, local) || (text.n && !offset_parse(text, &offset)))
        return "is not a time that exists, written like 2021-06-01T16:00:00Z";
    return text.n ? timezone_local(*local - offset, local) : NULL;
}

/* ---- Patterns. No command sets a locale for times, so the names are English. */

/* strptime knows no fractions, so their digits are taken out of the text. */
static bool remove_fraction(char *text, const char *before_fraction)
{
    char *fraction = strptime(text, before_fraction, &(struct tm){0});
    size_t digits = fraction ? strspn(fraction, "0123456789") : 0;
    if (digits)
        memmove(fraction, fraction + digits, strlen(fraction + digits) + 1);
    return digits > 0;
}

/* strptime would take 15553, which has lost a zero, for 15:55:03. */
static bool has_all_digits(const TimeFormat *format, const char *text)
{
    ARRAY_EACH (packed, &format->packed) {
        const char *start = strptime(text, packed->before, &(struct tm){0});
        if (!start || strspn(start + strspn(start, " "), "0123456789") < packed->digits)
            return false;
    }
    return true;
}

static const char *read_pattern(const TimeFormat *format, Str text, Buf *scratch, Instant *local)
{
    scratch->n = 0;
    buf_put(scratch, text);
    buf_putc(scratch, '\0');
    struct tm tm = {.tm_mday = 1};
    const char *end = NULL;
    if (!format->before_fraction || remove_fraction(scratch->s, format->before_fraction))
        end = strptime(scratch->s, format->pattern, &tm);
    if (!end || *end || str_has(text, '\0'))
        return "does not fit the time's pattern";
    if (!has_all_digits(format, scratch->s))
        return "has too few digits for the time's pattern; lpad in --calc puts lost zeros back";
    if (tm.tm_year > 9999 - 1900)
        return OUTSIDE_YEARS;
    Date date = {tm.tm_year + 1900, tm.tm_mon + 1, tm.tm_mday};
    if (date.year < 1000)
        return "has a year below 1000; a year of two digits needs %y";
    if (!join_time(date, tm.tm_hour, tm.tm_min, tm.tm_sec, local))
        return "is not a date and time that exists";
    return format->has_offset ? timezone_local(*local - tm.tm_gmtoff, local) : NULL;
}

/* Adds the letter of each conversion to `letters`, and takes %f out of the pattern. */
static void scan_pattern(TimeFormat *format, const char *name, Buf *letters)
{
    char *next = format->pattern;
    while ((next = strchr(next, '%'))) {
        char *letter = next + 1 + strspn(next + 1, "-_0");
        if (*letter == 'Z')
            die_usage(
                "%%Z cannot be read, as CST and its like name several zones; %%z reads +0800");
        if (*letter == 'f' && !format->before_fraction) {
            format->before_fraction =
                str_copy((Str){format->pattern, (size_t)(next - format->pattern)});
            memmove(next, letter + 1, strlen(letter + 1) + 1);
            continue;
        }
        if (!*letter || !strchr("%aAbBcCdDeFhHIjklmMnprRsStTuwxXyYz", *letter))
            die_usage("the time's pattern \"%s\" has %%%.1s, which cannot be read", name, letter);
        buf_putc(letters, *letter);
        next = letter + 1;
    }
    buf_putc(letters, '\0');
}

/* Of the conversion that the text begins with; 0 if it is none, or no number of a fixed width. */
static size_t conversion_digits(const char *text)
{
    static const unsigned char DIGITS[256] = {['Y'] = 4, ['j'] = 3, ['y'] = 2, ['m'] = 2, ['d'] = 2,
                                              ['H'] = 2, ['I'] = 2, ['M'] = 2, ['S'] = 2};
    return text[0] == '%' ? DIGITS[(unsigned char)text[1]] : 0;
}

static void find_packed_numbers(TimeFormat *format)
{
    const char *next = format->pattern;
    while ((next = strchr(next, '%'))) {
        Str before = {format->pattern, (size_t)(next - format->pattern)};
        size_t first = conversion_digits(next), digits = first;
        for (next += 2; first && conversion_digits(next); next += 2)
            digits += conversion_digits(next);
        if (digits > first)
            *ARRAY_PUSH(&format->packed) = (PackedNumbers){str_copy(before), digits};
    }
}

static TimeFormat pattern_format(const char *name)
{
    if (!strchr(name, '%'))
        die_usage("a time's format is epoch, epoch-ms, iso or a pattern such as "
                  "%%Y-%%m-%%d %%H:%%M:%%S, not \"%s\"",
                  name);
    TimeFormat format = {.kind = TIME_PATTERN, .pattern = str_copy(str(name))};
    Buf letters = {0};
    scan_pattern(&format, name, &letters);
    find_packed_numbers(&format);
    if (!strpbrk(letters.s, "cDFsxyY"))
        die_usage("the time's pattern \"%s\" has no year", name);
    if (strpbrk(letters.s, "de") && !strpbrk(letters.s, "bBhm"))
        die_usage("the time's pattern \"%s\" has a day but no month, which is %%m", name);
    if (!strpbrk(letters.s, "Il") != !strchr(letters.s, 'p'))
        die_usage("in the time's pattern \"%s\", %%I and %%p go together", name);
    /* strptime itself makes %s local, by the zone that has been chosen. */
    format.needs_zone = strpbrk(letters.s, "sz") != NULL;
    format.has_offset = format.needs_zone && !strchr(letters.s, 's');
    buf_free(&letters);
    return format;
}

TimeFormat time_format(const char *name)
{
    if (strcmp(name, "epoch") == 0 || strcmp(name, "%s") == 0)
        return (TimeFormat){TIME_EPOCH, .needs_zone = true};
    if (strcmp(name, "epoch-ms") == 0)
        return (TimeFormat){TIME_EPOCH_MS, .needs_zone = true};
    if (strcmp(name, "iso") == 0)
        return (TimeFormat){.kind = TIME_ISO};
    return pattern_format(name);
}

const char *time_read(const TimeFormat *format, Str text, Buf *scratch, Instant *local)
{
    if (format->kind == TIME_PATTERN)
        return read_pattern(format, text, scratch, local);
    if (format->kind == TIME_ISO)
        return read_iso(text, local);
    return read_epoch(format, text, local);
}
