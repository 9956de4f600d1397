#include "values/real.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 400, MOST_PLACES = 24 }; /* the places leave room for exact sums */

const char *real_parse(Str text, double *real)
{
    Decimal number;
    const char *reason = decimal_parse(text, &number);
    if (!reason) {
        *real = real_of_decimal(number);
        return NULL;
    }
    char digits[LONGEST], *end;
    snprintf(digits, sizeof digits, "%.*s", SHOW(text));
    *real = strtod(digits, &end);
    bool plain = text.n && strspn(digits, "+-.0123456789eE") == text.n;
    return plain && !*end && isfinite(*real) ? NULL : reason;
}

double real_of_decimal(Decimal number)
{
    Buf *digits = THREAD_OWN(Buf);
    double units = (double)number.units;
    if (fabs(units) < 0x1p53 && number.scale < (int)COUNT(POWERS_OF_TEN))
        return units / (double)POWERS_OF_TEN[number.scale]; /* both are exact */
    digits->n = 0;
    decimal_put(digits, number);
    buf_putc(digits, '\0');
    return strtod(digits->s, NULL);
}

static void spell(char text[LONGEST], double real)
{
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, LONGEST, "%.*G", digits, real);
        if (strtod(text, NULL) == real)
            return;
    }
}

bool decimal_of_real(double real, Decimal *number)
{
    char text[LONGEST];
    spell(text, real);
    if (fabs(real) < 1e-20)
        snprintf(text, sizeof text, "%.*f", MOST_PLACES, real);
    if (decimal_parse(str(text), number))
        return false;
    decimal_rescale(number, LESSER(number->scale, MOST_PLACES));
    *number = decimal_trim(*number);
    return true;
}

void put_real(Buf *out, double real)
{
    Decimal number;
    if (decimal_of_real(real, &number) && decimal_rescale(&number, GREATER(number.scale, 1))) {
        decimal_put(out, number);
        return;
    }
    char text[LONGEST];
    spell(text, real);
    buf_put(out, str(text));
}
