#include "values/decimal.h"

#include <stdlib.h>

__extension__ typedef unsigned __int128 Size;

const char SCIENTIFIC[] = "is in scientific notation, as when a spreadsheet has cut its digits";

enum { NARROW_DIGITS = 19 }; /* what 64 bits always hold */

const uint64_t POWERS_OF_TEN[NARROW_DIGITS + 1] = {1,
                                                   10,
                                                   100,
                                                   1000,
                                                   10000,
                                                   100000,
                                                   1000000,
                                                   10000000,
                                                   100000000,
                                                   1000000000,
                                                   10000000000,
                                                   100000000000,
                                                   1000000000000,
                                                   10000000000000,
                                                   100000000000000,
                                                   1000000000000000,
                                                   10000000000000000,
                                                   100000000000000000,
                                                   1000000000000000000,
                                                   10000000000000000000U};

/* Up to 10^38. */
static Size power_of_ten(int exponent)
{
    if (exponent <= NARROW_DIGITS)
        return POWERS_OF_TEN[exponent];
    return (Size)POWERS_OF_TEN[NARROW_DIGITS] * POWERS_OF_TEN[exponent - NARROW_DIGITS];
}

static Size size_of(Units units)
{
    return units < 0 ? -(Size)units : (Size)units;
}

static Units with_sign(Size size, bool negative)
{
    return (Units)(negative ? -size : size);
}

/* Most numbers fit in 64 bits. Their products fit in 128, and need no check for overflow. */
static bool is_narrow(Units units)
{
    return units == (int64_t)units;
}

bool is_scientific(Str text)
{
    size_t i = 1;
    if (text.n < 4 || !is_digit(text.s[0]))
        return false;
    if (text.s[i] == '.' || text.s[i] == ',')
        while (++i < text.n && is_digit(text.s[i]))
            ;
    uint64_t exponent;
    return i + 2 < text.n && (text.s[i] | 0x20) == 'e' && text.s[i + 1] == '+' &&
           whole_parse(str_after(text, i + 2), &exponent);
}

bool whole_parse(Str text, uint64_t *number)
{
    uint64_t value = 0, word;
    size_t i = 0;
    if (text.n == 0 || text.n > 19)
        return false;
    for (; i + 8 <= text.n && eight_digits(text.s + i, &word); i += 8)
        value = value * 100000000 + digits_value(word);
    for (; i < text.n && is_digit(text.s[i]); i++)
        value = value * 10 + (uint64_t)(text.s[i] - '0');
    *number = value;
    return i == text.n;
}

/* What follows the E. One that no number can use is brought within reach of an int. */
static bool parse_exponent(Str text, int *exponent)
{
    bool negative = str_starts(text, STR("-"));
    uint64_t size;
    if (!whole_parse(str_after(text, negative || str_starts(text, STR("+"))), &size))
        return false;
    *exponent = (negative ? -1 : 1) * (int)LESSER(size, INT32_MAX / 2);
    return true;
}

__attribute__((noinline)) static const char *parse_any(Str text, Decimal *number)
{
    static const char too_long[] = "has more than the limit of 38 digits";
    bool negative = text.n && text.s[0] == '-';
    int digits = 0, point = -1, exponent = 0;
    Units units = 0;
    for (size_t i = negative || (text.n && text.s[0] == '+'); i < text.n; i++) {
        if (text.s[i] == '.' && point < 0) {
            point = digits;
            continue;
        }
        if ((text.s[i] | 0x20) == 'e' && parse_exponent(str_after(text, i + 1), &exponent))
            break;
        if (!is_digit(text.s[i]))
            return "is not a number";
        if (units >= UNITS_LIMIT / 10)
            return too_long;
        units = units * 10 + (text.s[i] - '0');
        digits++;
    }
    if (!digits)
        return "is not a number";
    int scale = (point < 0 ? 0 : digits - point) - exponent;
    if (abs(scale) > DECIMAL_DIGITS)
        return too_long;
    *number = (Decimal){negative ? -units : units, scale};
    return scale >= 0 || decimal_rescale(number, 0) ? NULL : too_long;
}

/* Most numbers are a few digits, perhaps with a point, and need neither 128 bits nor checks. */
inline const char *decimal_parse(Str text, Decimal *number)
{
    uint64_t units = 0;
    size_t point = 0;
    if (text.n - 1 >= NARROW_DIGITS)
        return parse_any(text, number);
    size_t first = text.n > 1 && text.s[0] == '-';
    for (size_t i = first; i < text.n; i++) {
        if (is_digit(text.s[i]))
            units = units * 10 + (uint64_t)(text.s[i] - '0');
        else if (text.s[i] == '.' && i > first && !point)
            point = i;
        else
            return parse_any(text, number);
    }
    *number = (Decimal){with_sign(units, first), point ? (int)(text.n - 1 - point) : 0};
    return NULL;
}

const char *decimal_parse_words(Str text, Decimal *number)
{
    bool negative = text.n && text.s[0] == '-';
    Str rest = str_after(text, negative);
    uint64_t units, fraction;
    size_t digits = leading_digits(rest, &units), places = 0;
    rest = str_after(rest, digits);
    if (rest.n && rest.s[0] == '.') {
        places = leading_digits(str_after(rest, 1), &fraction);
        units = units * POWERS_OF_TEN[places] + fraction;
        rest = str_after(rest, 1 + places);
    }
    if (digits == 0 || rest.n)
        return decimal_parse(text, number);
    number->units = negative ? -(int64_t)units : (int64_t)units;
    number->scale = (int)places;
    return NULL;
}

bool decimal_fits(Decimal number, int digits)
{
    return size_of(number.units) < power_of_ten(digits);
}

/* The size of the units at a scale that is no smaller. False if 128 bits do not hold it. */
static bool size_at(Decimal number, int scale, Size *size)
{
    return !__builtin_mul_overflow(size_of(number.units), power_of_ten(scale - number.scale), size);
}

/* False if it has too many digits. */
static bool set_number(Decimal *number, Size size, bool negative, int scale)
{
    *number = (Decimal){with_sign(size, negative), scale};
    return size < (Size)UNITS_LIMIT;
}

/* Gives both the larger scale, if that is quick. Their sum then has room too. */
static inline bool align_narrow(Decimal *a, Decimal *b)
{
    Decimal *coarse = a->scale < b->scale ? a : b;
    int scale = GREATER(a->scale, b->scale), places = scale - coarse->scale;
    if (!is_narrow(a->units) || !is_narrow(b->units) || places >= NARROW_DIGITS)
        return false;
    *coarse = (Decimal){(Units)(int64_t)coarse->units * (int64_t)power_of_ten(places), scale};
    return true;
}

bool decimal_rescale(Decimal *number, int scale)
{
    return scale == number->scale || decimal_round(number, scale, ROUND_NEAREST);
}

static bool rounds_away(Rounding rounding, bool negative, Size rest, Size unit)
{
    if (rounding == ROUND_NEAREST)
        return rest >= unit - rest;
    return rest && rounding == (negative ? ROUND_DOWN : ROUND_UP);
}

bool decimal_round(Decimal *number, int places, Rounding rounding)
{
    bool negative = number->units < 0;
    Size size = size_of(number->units);
    if (places > DECIMAL_DIGITS)
        return false;
    if (places >= number->scale) {
        if (!size_at(*number, places, &size) || size >= (Size)UNITS_LIMIT)
            return false;
        return set_number(number, size, negative, places);
    }
    places = GREATER(places, -DECIMAL_DIGITS - 1);
    int dropped = number->scale - places;
    /* A unit too large to hold is more than twice any number, and so is the largest Size. */
    Size unit = dropped > DECIMAL_DIGITS ? ~(Size)0 : power_of_ten(dropped);
    Size kept = size / unit;
    kept += rounds_away(rounding, negative, size - kept * unit, unit);
    if (places >= 0 || kept == 0)
        return set_number(number, kept, negative, GREATER(places, 0));
    return -places < DECIMAL_DIGITS &&
           set_number(number, kept * power_of_ten(-places), negative, 0);
}

Decimal decimal_trim(Decimal number)
{
    for (; number.scale > 0; number.scale--) {
        Units tens = is_narrow(number.units) ? (int64_t)number.units / 10 : number.units / 10;
        if (tens * 10 != number.units)
            break;
        number.units = tens;
    }
    return number;
}

bool decimal_add(Decimal *number, Decimal other)
{
    if (align_narrow(number, &other)) {
        number->units += other.units;
        return true;
    }
    int scale = GREATER(number->scale, other.scale);
    bool negative = number->units < 0;
    Size a, b;
    if (!size_at(*number, scale, &a) || !size_at(other, scale, &b))
        return false;
    if (negative == (other.units < 0))
        return !__builtin_add_overflow(a, b, &a) && set_number(number, a, negative, scale);
    return a >= b ? set_number(number, a - b, negative, scale)
                  : set_number(number, b - a, !negative, scale);
}

bool decimal_multiply(Decimal *number, Decimal factor)
{
    number->scale += factor.scale;
    if (is_narrow(number->units) && is_narrow(factor.units))
        number->units = (Units)(int64_t)number->units * (int64_t)factor.units;
    else if (__builtin_mul_overflow(number->units, factor.units, &number->units))
        return false;
    return size_of(number->units) < (Size)UNITS_LIMIT && number->scale <= DECIMAL_DIGITS;
}

/* A step of long division. Ten times the rest may not fit, so it is added ten times. */
static unsigned next_digit(Size *rest, Size by)
{
    unsigned digit = 0;
    Size sum = 0;
    for (int i = 0; i < 10; i++) {
        sum += *rest;
        if (sum >= by) {
            sum -= by;
            digit++;
        }
    }
    *rest = sum;
    return digit;
}

typedef struct {
    Size quotient; /* UNITS_LIMIT or more if it is too large */
    Size rest, by;
} Division;

/* The sizes divided to that scale, without rounding. */
static Division divide(Decimal number, Decimal divisor, int scale)
{
    int places = scale + divisor.scale - number.scale;
    Size size = size_of(number.units), by = size_of(divisor.units), shifted;
    if (places < 0 && __builtin_mul_overflow(by, power_of_ten(-places), &by))
        return (Division){0, size, ~(Size)0};
    if (places > 0 && places <= DECIMAL_DIGITS &&
        !__builtin_mul_overflow(size, power_of_ten(places), &shifted)) {
        size = shifted;
        places = 0;
    }
    Size quotient = size / by, rest = size - quotient * by;
    for (; places > 0; places--)
        quotient = LESSER(quotient, (Size)UNITS_LIMIT / 10) * 10 + next_digit(&rest, by);
    return (Division){quotient, rest, by};
}

static bool signs_differ(Decimal a, Decimal b)
{
    return (a.units < 0) != (b.units < 0);
}

bool decimal_divide(Decimal *number, Decimal divisor, int scale)
{
    Division division = divide(*number, divisor, scale);
    bool up = rounds_away(ROUND_NEAREST, false, division.rest, division.by);
    return set_number(number, division.quotient + up, signs_differ(*number, divisor), scale);
}

bool decimal_quotient(Decimal *number, Decimal divisor, int most_places)
{
    Decimal dividend = *number;
    if (decimal_divide(number, divisor, most_places)) {
        *number = decimal_trim(*number);
        return true;
    }
    for (int places = 0; places < most_places; places++) {
        Division division = divide(dividend, divisor, places);
        if (division.rest == 0)
            return set_number(number, division.quotient, signs_differ(dividend, divisor), places);
    }
    return false;
}

bool decimal_divide_whole(Decimal *number, Decimal divisor)
{
    return set_number(number, divide(*number, divisor, 0).quotient, signs_differ(*number, divisor),
                      0);
}

Decimal decimal_remainder(Decimal number, Decimal divisor)
{
    return (Decimal){with_sign(divide(number, divisor, 0).rest, number.units < 0),
                     GREATER(number.scale, divisor.scale)};
}

int decimal_compare(Decimal a, Decimal b)
{
    if (a.scale == b.scale || align_narrow(&a, &b))
        return ORDER(a.units, b.units);
    /* One that cannot be given the other's places is the larger in size. */
    if (a.scale < b.scale && !decimal_rescale(&a, b.scale))
        return a.units < 0 ? -1 : 1;
    if (b.scale < a.scale && !decimal_rescale(&b, a.scale))
        return b.units < 0 ? 1 : -1;
    return ORDER(a.units, b.units);
}

void decimal_put(Buf *out, Decimal number)
{
    enum { ROOM = 40 }; /* whole words of eight digits */
    const uint64_t word = 100000000;
    char digits[2 * ROOM], *end = digits + ROOM, *first = end;
    memset(digits, '0', sizeof digits);
    Size size = size_of(number.units);
    for (; size >> 64; size /= word)
        put_eight_digits(first -= 8, (uint64_t)(size % word));
    for (uint64_t rest = (uint64_t)size; rest; rest /= word)
        put_eight_digits(first -= 8, rest % word);
    if (first < end) /* the zeros that lead the last word */
        first += __builtin_ctzll(digit_word(first)) / 8;
    char *point = end - number.scale;
    first = LESSER(first, point - 1);

    char *to = buf_room(out, 2 * ROOM);
    *to = '-';
    to += number.units < 0;
    memcpy(to, first, ROOM);
    to += point - first;
    *to = '.';
    memcpy(to + 1, point, ROOM);
    out->n = (size_t)(to - out->s) + (number.scale ? (size_t)number.scale + 1 : 0);
}

static void put_be128(Buf *out, Size number)
{
    buf_put_be64(out, (uint64_t)(number >> 64));
    buf_put_be64(out, (uint64_t)number);
}

void decimal_put_sortable(Buf *out, Decimal number)
{
    Units one = (Units)power_of_ten(number.scale), whole = number.units / one,
          part = number.units % one;
    if (part < 0) {
        whole--;
        part += one;
    }
    put_be128(out, (Size)whole ^ (Size)1 << 127);
    put_be128(out, part ? (Size)part * power_of_ten(DECIMAL_DIGITS - number.scale) : 0);
}
