#include "values/date_format.h"

#include <ctype.h>

static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

const char *weekday_name(int weekday)
{
    static const char *const NAMES[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday"};
    return NAMES[weekday - 1];
}

/* The number has at most four digits. */
static bool put_padded(Buf *out, int number, size_t width)
{
    size_t digits = 1U + (number >= 10) + (number >= 100) + (number >= 1000);
    width = GREATER(width, digits);
    char *text = buf_push(out, width);
    for (size_t i = width; i--; number /= 10)
        text[i] = (char)('0' + number % 10);
    return true;
}

static bool put_name(Buf *out, const char *name, size_t width)
{
    buf_put(out, (Str){name, width >= 4 ? strlen(name) : 3});
    return true;
}

/* The width is how often the letter is repeated. */
static bool put_part(Buf *out, Day day, Date date, int second, char letter, size_t width)
{
    switch (letter) {
    case 'y':
        return put_padded(out, width == 2 ? date.year % 100 : date.year, width);
    case 'M':
        return width >= 3 ? put_name(out, MONTHS[date.month - 1], width)
                          : put_padded(out, date.month, width);
    case 'd':
        return put_padded(out, date.day, width);
    case 'D':
        return put_padded(out, day - date_day((Date){date.year, 1, 1}) + 1, width);
    case 'E':
        return put_name(out, weekday_name(day_weekday(day)), width);
    case 'u':
        return put_padded(out, day_weekday(day), width);
    case 'H':
        return put_padded(out, second / HOUR, width);
    case 'h':
        return put_padded(out, (second / HOUR + 11) % 12 + 1, width);
    case 'a':
        buf_put(out, second < 12 * HOUR ? STR("AM") : STR("PM"));
        return true;
    case 'm':
        return put_padded(out, second / MINUTE % 60, width);
    case 's':
        return put_padded(out, second % MINUTE, width);
    default:
        return false;
    }
}

bool put_formatted(Buf *out, Instant time, Str pattern)
{
    Day day = instant_day(time);
    Date date = day_date(day);
    int second = (int)(time - (Instant)day * DAY);
    bool quoted = false;
    while (pattern.n) {
        char first = pattern.s[0];
        size_t length = 1;
        if (str_starts(pattern, STR("''"))) {
            buf_putc(out, first);
            length = 2;
        } else if (first == '\'') {
            quoted = !quoted;
        } else if (quoted || (!isalpha((unsigned char)first) && first != '%')) {
            buf_putc(out, first);
        } else {
            while (length < pattern.n && pattern.s[length] == first)
                length++;
            if (!put_part(out, day, date, second, first, length))
                return false;
        }
        pattern = str_after(pattern, length);
    }
    return !quoted;
}
