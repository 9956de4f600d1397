#include "values/instant.h"

#include "bytes/digits.h"
#include "values/timezone.h"

enum { STAMP = 14, DATE_LENGTH = 10, TIME_LENGTH = 19 };
enum { DAYS_BEFORE_1970 = 719468 }; /* from 0000-03-01 */

bool date_exists(Date date)
{
    static const unsigned char length[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    unsigned year = (unsigned)date.year, month = (unsigned)date.month, day = (unsigned)date.day;
    if (year - 1 >= 9999 || month - 1 >= 12)
        return false;
    return day - 1 < length[month - 1] ||
           (month == 2 && day == 29 && year % 4 == 0 && (year % 100 || year % 400 == 0));
}

/* Years are counted from March, which puts the leap day last and the months in a regular beat. */
Day date_day(Date date)
{
    unsigned year = (unsigned)(date.year - (date.month < 3));
    unsigned month = (unsigned)(date.month < 3 ? date.month + 9 : date.month - 3);
    unsigned days = year * 365 + year / 4 - year / 100 + year / 400 + (month * 153 + 2) / 5;
    return (Day)days + date.day - 1 - DAYS_BEFORE_1970;
}

Date day_date(Day day)
{
    unsigned quarters = 4 * (unsigned)(day + DAYS_BEFORE_1970) + 3;
    unsigned century = quarters / 146097, within = quarters % 146097 | 3;
    unsigned year = 100 * century + within / 1461, of_year = within % 1461 / 4;
    unsigned month = (5 * of_year + 2) / 153;
    return (Date){(int)(year + (month >= 10)), (int)(month < 10 ? month + 3 : month - 9),
                  (int)(of_year - (month * 153 + 2) / 5 + 1)};
}

int day_weekday(Day day)
{
    return (day % 7 + 10) % 7 + 1;
}

/* Stamps come in long runs of one date, so each thread remembers the last. */
static _Thread_local struct {
    char text[8];
    Instant midnight;
} recent = {"19700101", 0};

__attribute__((noinline)) static bool learn_date(const char *text)
{
    uint64_t word;
    if (!eight_digits(text, &word))
        return false;
    int digits = (int)digits_value(word);
    Date date = {digits / 10000, digits / 100 % 100, digits % 100};
    if (!date_exists(date))
        return false;
    memcpy(recent.text, text, sizeof recent.text);
    recent.midnight = (Instant)date_day(date) * DAY;
    return true;
}

/* The word is ddHHmmss. Adding 0x7f less a digit's largest value carries a larger one to bit 7. */
__attribute__((always_inline)) static inline bool stamp_at(const char *text, Instant *instant)
{
    if (memcmp(text, recent.text, sizeof recent.text) != 0 && !learn_date(text))
        return false;
    uint64_t word = digit_word(text + STAMP - 8), pairs = digit_pairs(word);
    int hours = (uint8_t)(pairs >> 16);
    *instant =
        recent.midnight + hours * HOUR + (uint8_t)(pairs >> 32) * MINUTE + (int)(pairs >> 48);
    return (((word + 0x767a767a767d7676) | word) & 0x8080808080808080) == 0 && hours < 24;
}

bool stamp_parse(Str text, Instant *instant)
{
    return text.n == STAMP && stamp_at(text.s, instant);
}

__attribute__((always_inline)) static inline TimeSpan span_of(Str text)
{
    Instant a, b;
    bool is_shaped = text.n == STAMP || (text.n == 2 * STAMP + 1 && text.s[STAMP] == ',');
    if (!is_shaped || !stamp_at(text.s, &a) || !stamp_at(text.s + text.n - STAMP, &b))
        return NO_SPAN;
    return (TimeSpan){LESSER(a, b), GREATER(a, b)};
}

TimeSpan span_parse(Str text)
{
    return span_of(text);
}

void spans_parse(const Str *texts, size_t n, TimeSpan *spans)
{
    for (size_t i = 0; i < n; i++)
        spans[i] = span_of(texts[i]);
}

static bool skip(Str *text, Str mark)
{
    bool there = str_starts(*text, mark);
    *text = str_after(*text, there ? mark.n : 0);
    return there;
}

/* -1 unless there are at least `fewest` digits. */
static int take_digits(Str *text, size_t fewest, size_t most)
{
    int number = 0;
    size_t n = 0;
    for (; n < most && n < text->n && is_digit(text->s[n]); n++)
        number = number * 10 + text->s[n] - '0';
    *text = str_after(*text, n);
    return n < fewest ? -1 : number;
}

static bool take_date(Str *text, Date *date)
{
    const Str marks[][3] = {
        {STR("-"), STR("-"), STR("")}, {STR("/"), STR("/"), STR("")},
        {STR("."), STR("."), STR("")}, {STR("年"), STR("月"), STR("日")},
        {STR(""), STR(""), STR("")},
    };
    size_t style = 0;
    date->year = take_digits(text, 4, 4);
    while (!skip(text, marks[style][0]))
        style++;
    size_t fewest = marks[style][0].n ? 1 : 2;
    date->month = take_digits(text, fewest, 2);
    date->day = skip(text, marks[style][1]) ? take_digits(text, fewest, 2) : -1;
    return skip(text, marks[style][2]) && date_exists(*date);
}

/* The second of the day, or -1. A fraction of a second is dropped. */
static int take_time(Str *text)
{
    int hours = take_digits(text, 1, 2);
    int minutes = skip(text, STR(":")) ? take_digits(text, 2, 2) : -1;
    bool exact = skip(text, STR(":"));
    int seconds = exact ? take_digits(text, 2, 2) : 0;
    if (exact && skip(text, STR(".")) && take_digits(text, 1, 9) < 0)
        return -1;
    bool am = skip(text, STR(" AM")), pm = !am && skip(text, STR(" PM"));
    if (am || pm)
        hours = hours < 1 || hours > 12 ? -1 : hours % 12 + 12 * pm;
    bool valid =
        hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60 && seconds >= 0 && seconds < 60;
    return valid ? hours * HOUR + minutes * MINUTE + seconds : -1;
}

bool offset_parse(Str text, int *offset)
{
    *offset = 0;
    skip(&text, STR(" "));
    if (skip(&text, STR("Z")) || skip(&text, STR("z")) || skip(&text, STR("UTC")))
        return text.n == 0;
    bool behind = skip(&text, STR("-"));
    int hours = behind || skip(&text, STR("+")) ? take_digits(&text, 2, 2) : -1;
    int minutes = skip(&text, STR(":")) || text.n ? take_digits(&text, 2, 2) : 0;
    *offset = (behind ? -1 : 1) * (hours * HOUR + minutes * MINUTE);
    return text.n == 0 && hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60;
}

__attribute__((noinline)) static const char *parse_any(Str text, Instant *instant, bool *has_time)
{
    Date date;
    Str start = text;
    if (take_digits(&start, 1, 2) >= 0 && start.n > 5 && strchr("/.-", start.s[0]))
        return "has its day and month in an order that cannot be told: write the year first";
    if (!take_date(&text, &date))
        return "is not a date and time that exists";
    bool timed = skip(&text, STR(" ")) || skip(&text, STR("T"));
    int second = timed ? take_time(&text) : 0, offset = 0;
    if (second < 0 || (text.n && !(timed && offset_parse(text, &offset))))
        return "is not a date and time that exists";
    *instant = (Instant)date_day(date) * DAY + second;
    if (has_time)
        *has_time = timed;
    return text.n ? timezone_local(*instant - offset, instant) : NULL;
}

/* Above any part of a date or time if they are not digits. */
static inline int two_digits(const char *text)
{
    return is_digit(text[0]) && is_digit(text[1]) ? (text[0] - '0') * 10 + text[1] - '0' : 10000;
}

/* YYYY-MM-DD, with or without HH:MM:SS, which is how nearly all times come. */
static inline bool parse_usual(Str text, Instant *instant)
{
    const char *s = text.s;
    if ((text.n != DATE_LENGTH && text.n != TIME_LENGTH) || s[4] != '-' || s[7] != '-')
        return false;
    Date date = {two_digits(s) * 100 + two_digits(s + 2), two_digits(s + 5), two_digits(s + 8)};
    if (!date_exists(date))
        return false;
    *instant = (Instant)date_day(date) * DAY;
    if (text.n == DATE_LENGTH)
        return true;
    int hours = two_digits(s + 11), minutes = two_digits(s + 14), seconds = two_digits(s + 17);
    *instant += hours * HOUR + minutes * MINUTE + seconds;
    return s[10] == ' ' && s[13] == ':' && s[16] == ':' && hours < 24 && minutes < 60 &&
           seconds < 60;
}

bool plain_date_parse(Str text, Instant *midnight)
{
    return text.n == DATE_LENGTH && parse_usual(text, midnight);
}

const char *instant_parse(Str text, Instant *instant, bool *has_time)
{
    if (!parse_usual(text, instant) && !stamp_parse(text, instant))
        return parse_any(text, instant, has_time);
    if (has_time)
        *has_time = text.n != DATE_LENGTH;
    return NULL;
}

__attribute__((noinline)) static void learn_day(Day day)
{
    Date date = day_date(day);
    put_eight_digits(recent.text,
                     (uint64_t)date.year * 10000 + (uint64_t)date.month * 100 + (uint64_t)date.day);
    recent.midnight = (Instant)day * DAY;
}

static void write_stamp(char text[STAMP], Instant instant)
{
    if (instant < recent.midnight || instant >= recent.midnight + DAY)
        learn_day(instant_day(instant));
    uint32_t second = (uint32_t)(instant - recent.midnight);
    uint64_t hours = second / HOUR, minutes = second / MINUTE % 60, seconds = second % 60;
    put_digit_word(text + STAMP - 8, pair_digits(hours << 16 | minutes << 32 | seconds << 48));
    memcpy(text, recent.text, sizeof recent.text);
}

void put_stamp(Buf *out, Instant instant)
{
    write_stamp(buf_push(out, STAMP), instant);
}

void put_instant(Buf *out, Instant instant)
{
    char s[STAMP];
    write_stamp(s, instant);
    const char text[] = {s[0], s[1], s[2], s[3], '-',   s[4],  s[5], '-',   s[6], s[7],
                         ' ',  s[8], s[9], ':',  s[10], s[11], ':',  s[12], s[13]};
    buf_put(out, BYTES(text));
}

void put_date(Buf *out, Day day)
{
    put_instant(out, (Instant)day * DAY);
    out->n -= TIME_LENGTH - DATE_LENGTH;
}
