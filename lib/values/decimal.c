#include "values/decimal.h"

#include "values/digits.h"

__extension__ typedef unsigned __int128 Size;

const char SCIENTIFIC[] = "is in scientific notation, as when a spreadsheet has cut its digits";

static Units power_of_ten(int exponent)
{
    Units power = 1;
    while (exponent--)
        power *= 10;
    return power;
}

static Size size_of(Units units)
{
    return units < 0 ? -(Size)units : (Size)units;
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

__attribute__((noinline)) static const char *parse_any(Str text, Decimal *number)
{
    bool negative = text.n && text.s[0] == '-';
    size_t digits = 0, point = SIZE_MAX;
    Units units = 0;
    for (size_t i = negative || (text.n && text.s[0] == '+'); i < text.n; i++) {
        if (text.s[i] == '.' && point == SIZE_MAX) {
            point = digits;
            continue;
        }
        if (!is_digit(text.s[i]))
            return is_scientific(text) ? SCIENTIFIC : "is not a number";
        if (units >= UNITS_LIMIT / 10)
            return "has more than the limit of 38 digits";
        units = units * 10 + (text.s[i] - '0');
        digits++;
    }
    size_t scale = point == SIZE_MAX ? 0 : digits - point;
    if (scale > DECIMAL_DIGITS)
        return "has more than the limit of 38 digits";
    *number = (Decimal){negative ? -units : units, (int)scale};
    return digits ? NULL : "is not a number";
}

/* Most numbers are a few digits, perhaps with a point, and need neither 128 bits nor checks. */
inline const char *decimal_parse(Str text, Decimal *number)
{
    uint64_t units = 0;
    size_t point = 0;
    if (text.n - 1 >= 19)
        return parse_any(text, number);
    for (size_t i = 0; i < text.n; i++) {
        if (is_digit(text.s[i]))
            units = units * 10 + (uint64_t)(text.s[i] - '0');
        else if (text.s[i] == '.' && i && !point)
            point = i;
        else
            return parse_any(text, number);
    }
    *number = (Decimal){units, point ? (int)(text.n - 1 - point) : 0};
    return NULL;
}

bool decimal_rescale(Decimal *number, int scale)
{
    if (scale < number->scale)
        return decimal_divide(number, (Decimal){1, 0}, scale);
    for (; number->scale < scale; number->scale++) {
        if (size_of(number->units) >= (Size)UNITS_LIMIT / 10)
            return false;
        number->units *= 10;
    }
    return true;
}

bool decimal_multiply(Decimal *number, Decimal factor)
{
    number->scale += factor.scale;
    return !__builtin_mul_overflow(number->units, factor.units, &number->units) &&
           size_of(number->units) < (Size)UNITS_LIMIT && number->scale <= DECIMAL_DIGITS;
}

bool decimal_divide(Decimal *number, Decimal divisor, int scale)
{
    Size by = size_of(divisor.units), quotient = size_of(number->units) / by,
         rest = size_of(number->units) % by;
    int places = scale + divisor.scale - number->scale;
    bool up = rest >= by - rest;
    if (places < 0) { /* what remains is less than the last digit dropped, and cannot tip it */
        Size power = (Size)power_of_ten(-places);
        up = quotient % power >= power / 2;
        quotient /= power;
    }
    for (; places > 0; places--) { /* long division */
        if (quotient >= (Size)UNITS_LIMIT / 10 || __builtin_mul_overflow(rest, 10, &rest))
            return false;
        quotient = quotient * 10 + rest / by;
        rest %= by;
        up = rest >= by - rest;
    }
    quotient += up;
    *number = (Decimal){
        (number->units < 0) != (divisor.units < 0) ? -(Units)quotient : (Units)quotient, scale};
    return quotient < (Size)UNITS_LIMIT;
}

int decimal_compare(Decimal a, Decimal b)
{
    /* One that cannot be given the other's places is the larger in size. */
    if (a.scale < b.scale && !decimal_rescale(&a, b.scale))
        return a.units < 0 ? -1 : 1;
    if (b.scale < a.scale && !decimal_rescale(&b, a.scale))
        return b.units < 0 ? 1 : -1;
    return ORDER(a.units, b.units);
}

void decimal_put(Buf *out, Decimal number)
{
    char text[DECIMAL_DIGITS + 4], *end = text + sizeof text, *first = end;
    Size size = size_of(number.units);
    for (int place = 0; size || place <= number.scale; place++) {
        if (place && place == number.scale)
            *--first = '.';
        Size tens = size >> 64 ? size / 10 : (uint64_t)size / 10; /* the narrow one is a multiply */
        *--first = (char)('0' + (size - tens * 10));
        size = tens;
    }
    if (number.units < 0)
        *--first = '-';
    buf_put(out, (Str){first, (size_t)(end - first)});
}

static void put_be128(Buf *out, Size number)
{
    buf_put_be64(out, (uint64_t)(number >> 64));
    buf_put_be64(out, (uint64_t)number);
}

void decimal_put_sortable(Buf *out, Decimal number)
{
    Units one = power_of_ten(number.scale), whole = number.units / one, part = number.units % one;
    if (part < 0) {
        whole--;
        part += one;
    }
    put_be128(out, (Size)whole ^ (Size)1 << 127);
    put_be128(out, part ? (Size)(part * power_of_ten(DECIMAL_DIGITS - number.scale)) : 0);
}
