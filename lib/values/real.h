/* Binary floating point, for the functions whose results cannot be exact. All are finite. */
#pragma once

#include "values/decimal.h"

double real_of_decimal(Decimal number);

/* The fewest digits that stand for the same real, up to 24 places. False if they do not fit in a
 * decimal. */
bool decimal_of_real(double real, Decimal *number);

/* As decimal_parse, with any number of digits. */
const char *real_parse(Str text, double *real);

/* In plain digits, with at least one decimal place; from 1E37 on, with an exponent. */
void put_real(Buf *out, double real);
