#include "values/date_format.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

#include "values/timezone.h"

static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

const char *weekday_name(int weekday)
{
    static const char *const NAMES[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                        "Friday", "Saturday", "Sunday"};
    return NAMES[weekday - 1];
}

/* A letter, as often as it is repeated; or a byte that stands for itself, with a width of 0. */
typedef struct {
    char letter;
    size_t width;
} Piece;

typedef struct {
    Str rest;
    bool quoted;
} Pieces;

static bool next_piece(Pieces *pattern, Piece *piece)
{
    while (str_starts(pattern->rest, STR("'")) && !str_starts(pattern->rest, STR("''"))) {
        pattern->quoted = !pattern->quoted;
        pattern->rest = str_after(pattern->rest, 1);
    }
    if (!pattern->rest.n)
        return false;
    char first = pattern->rest.s[0];
    bool is_letter = !pattern->quoted && (isalpha((unsigned char)first) || first == '%');
    *piece = (Piece){first, is_letter ? str_span(pattern->rest, first) : 0};
    pattern->rest = str_after(pattern->rest, is_letter ? piece->width : 1U + (first == '\''));
    return true;
}

bool is_date_pattern(Str pattern, const char *letters)
{
    Pieces pieces = {.rest = pattern};
    for (Piece piece; next_piece(&pieces, &piece);)
        if (piece.width && !strchr(letters, piece.letter))
            return false;
    return !pieces.quoted;
}

/* ---- Writing. */

/* The number has at most five digits. */
static void put_padded(Buf *out, int number, size_t width)
{
    size_t digits = 1U + (number >= 10) + (number >= 100) + (number >= 1000) + (number >= 10000);
    width = GREATER(width, digits);
    char *text = buf_push(out, width);
    for (size_t i = width; i--; number /= 10)
        text[i] = (char)('0' + number % 10);
}

static void put_name(Buf *out, const char *name, size_t width)
{
    buf_put(out, (Str){name, width >= 4 ? strlen(name) : 3});
}

static void put_offset(Buf *out, Instant time, Piece piece)
{
    int minutes = (int)(time - timezone_epoch(NULL, time)) / MINUTE;
    if (piece.letter == 'X' && minutes == 0) {
        buf_putc(out, 'Z');
        return;
    }
    buf_printf(out, "%c%02d", minutes < 0 ? '-' : '+', abs(minutes) / 60);
    if (piece.letter == 'Z' || piece.width > 1)
        buf_printf(out, piece.letter == 'X' && piece.width > 2 ? ":%02d" : "%02d",
                   abs(minutes) % 60);
}

static int day_of_year(Day day)
{
    return day - date_day((Date){day_date(day).year, 1, 1}) + 1;
}

/* A week belongs to the year of its last day. */
static Day saturday_from(Day day)
{
    return day + 6 - day_weekday(day) % 7;
}

static int number_for(char letter, Day day, Date date, int second)
{
    switch (letter) {
    case 'y':
        return date.year;
    case 'Y':
        return day_date(saturday_from(day)).year;
    case 'M':
        return date.month;
    case 'd':
        return date.day;
    case 'D':
        return day_of_year(day);
    case 'w':
        return (day_of_year(saturday_from(day)) + 6) / 7;
    case 'u':
        return day_weekday(day);
    case 'H':
        return second / HOUR;
    case 'h':
        return (second / HOUR + 11) % 12 + 1;
    case 'k':
        return (second / HOUR + 23) % 24 + 1;
    case 'K':
        return second / HOUR % 12;
    case 'm':
        return second / MINUTE % 60;
    case 's':
        return second % MINUTE;
    default:
        return 0; /* of milliseconds */
    }
}

static bool is_short_year(Piece piece)
{
    return tolower(piece.letter) == 'y' && piece.width == 2;
}

void put_formatted(Buf *out, Instant time, Str pattern)
{
    Day day = instant_day(time);
    Date date = day_date(day);
    int second = (int)(time - (Instant)day * DAY);
    Pieces pieces = {.rest = pattern};
    for (Piece piece; next_piece(&pieces, &piece);) {
        if (!piece.width) {
            buf_putc(out, piece.letter);
        } else if (piece.letter == 'M' && piece.width >= 3) {
            put_name(out, MONTHS[date.month - 1], piece.width);
        } else if (piece.letter == 'E') {
            put_name(out, weekday_name(day_weekday(day)), piece.width);
        } else if (piece.letter == 'a') {
            buf_put(out, second < 12 * HOUR ? STR("AM") : STR("PM"));
        } else if (piece.letter == 'Z' || piece.letter == 'X') {
            put_offset(out, time, piece);
        } else {
            int number = number_for(piece.letter, day, date, second);
            put_padded(out, is_short_year(piece) ? number % 100 : number, piece.width);
        }
    }
}

/* ---- Reading. */

typedef struct {
    Str rest;
    int number[128]; /* by letter; 'a' is 1 after noon, and 'Z' is an offset */
    bool has[128];
} Reading;

static bool take_word(Str *rest, const char *word, size_t length)
{
    if (rest->n < length || strncasecmp(rest->s, word, length) != 0)
        return false;
    *rest = str_after(*rest, length);
    return true;
}

static bool take_name(Str *rest, const char *name)
{
    return take_word(rest, name, strlen(name)) || take_word(rest, name, 3);
}

static bool take_offset(Str *rest, int *offset)
{
    bool named = take_word(rest, "GMT", 3) || take_word(rest, "UTC", 3) || take_word(rest, "Z", 1);
    Str digits = {rest->s, 0};
    while (digits.n < rest->n &&
           str_has(digits.n ? STR("0123456789:") : STR("+-"), rest->s[digits.n]))
        digits.n++;
    *rest = str_after(*rest, digits.n);
    return digits.n ? offset_parse(digits, offset) : named;
}

static bool is_numeric(Piece piece)
{
    return piece.width && !strchr("EaZX", piece.letter) &&
           !(piece.letter == 'M' && piece.width > 2);
}

/* A number has as many digits as it likes, unless another follows at once. */
static bool take_number(Str *rest, Piece piece, bool is_followed, int *number)
{
    *rest = str_after(*rest, str_span(*rest, ' '));
    size_t n = 0, most = LESSER(is_followed ? piece.width : 9, 9);
    for (*number = 0; n < LESSER(rest->n, most) && is_digit(rest->s[n]); n++)
        *number = *number * 10 + rest->s[n] - '0';
    *rest = str_after(*rest, n);
    if (is_short_year(piece) && n == 2)
        *number += *number < 70 ? 2000 : 1900;
    return n > 0;
}

static bool take_piece(Reading *reading, Piece piece, bool is_followed)
{
    Str *rest = &reading->rest;
    if (!piece.width)
        return take_word(rest, &piece.letter, 1);
    int letter = piece.letter == 'X' ? 'Z' : piece.letter, *number = &reading->number[letter];
    reading->has[letter] = true;
    if (is_numeric(piece))
        return take_number(rest, piece, is_followed, number);
    if (letter == 'Z')
        return take_offset(rest, number);
    if (letter == 'a') {
        *number = take_word(rest, "PM", 2);
        return *number || take_word(rest, "AM", 2);
    }
    for (*number = 1; *number <= (letter == 'M' ? 12 : 7); ++*number)
        if (take_name(rest, letter == 'M' ? MONTHS[*number - 1] : weekday_name(*number)))
            return true;
    return false;
}

static bool day_read(const Reading *reading, Day *day)
{
    const int *number = reading->number;
    Date date = {reading->has['Y'] ? number['Y'] : number['y'], number['M'], number['d']};
    if (!date_exists(date) || number['D'] > 366 || number['w'] > 53)
        return false;
    *day = date_day(date);
    Day first = date_day((Date){date.year, 1, 1});
    if (reading->has['D'])
        *day = first + number['D'] - 1;
    else if (reading->has['w'] || reading->has['Y']) /* then Java heeds no month and no day */
        *day = saturday_from(first) - 6 + 7 * (number['w'] - 1) + (number['u'] + number['E']) % 7;
    return true;
}

bool read_formatted(Str text, Str pattern, Instant *time)
{
    Reading reading = {text, .number = {['y'] = 1970, ['M'] = 1, ['d'] = 1, ['w'] = 1}};
    Pieces pieces = {.rest = pattern};
    for (Piece piece, next; next_piece(&pieces, &piece);) {
        Pieces ahead = pieces;
        if (!take_piece(&reading, piece, next_piece(&ahead, &next) && is_numeric(next)))
            return false;
    }
    const int *number = reading.number;
    int hour = number['H'] + number['k'] % 24;
    if (!reading.has['H'] && !reading.has['k']) /* as in Java, 13 is taken without AM or PM */
        hour = (number['h'] == 12 ? 0 : number['h']) + number['K'] + 12 * number['a'];
    Day day;
    if (!day_read(&reading, &day) || hour > 23 || number['m'] > 59 || number['s'] > 59)
        return false;
    *time = (Instant)day * DAY + hour * HOUR + number['m'] * MINUTE + number['s'];
    if (reading.has['Z'])
        *time += timezone_offset(NULL, *time - number['Z']) - number['Z'];
    return true;
}
