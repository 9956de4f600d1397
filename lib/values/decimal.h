/* Exact decimals of up to 38 digits, for money and anything else that must add up. */
#pragma once

#include "bytes/buf.h"
#include "bytes/digits.h"

enum { DECIMAL_DIGITS = 38, QUOTIENT_PLACES = 12 };

/* Aligned to 8, as records are. */
__extension__ typedef __int128 Units __attribute__((aligned(8)));

#define UNITS_LIMIT ((Units)10000000000000000000U * 10000000000000000000U) /* 10^38 */

extern const uint64_t POWERS_OF_TEN[20]; /* all that fit in a word */

typedef struct {
    Units units; /* the number times 10^scale */
    int scale;
} Decimal;

/* Such as -12, .50 or 1.25E7. Returns what is wrong, or NULL. */
const char *decimal_parse(Str text, Decimal *number);

/* The same for text that has slack after it, as a row's field has. Up to eight digits on each side
 * of the point are read without a loop, whose end would often be mispredicted. */
const char *decimal_parse_words(Str text, Decimal *number); /* what is long, or has a sign */
static inline const char *decimal_parse_with_slack(Str text, Decimal *number)
{
    uint64_t word = digit_word(text.s) << (64 - 8 * text.n) % 64;
    uint64_t others = other_bytes(word), point = others >> 7; /* if that is what it is */
    if ((others & (others - 1)) | ((word & point * 0xff) != point * ('.' ^ '0')) |
        (text.n <= (others != 0)) | (text.n > 8))
        return decimal_parse_words(text, number);
    uint64_t before = point - (others != 0);
    number->units = digits_value((word & ~(before | point * 0xff)) | (word & before) << 8);
    number->scale = others ? __builtin_clzll(others) / 8 : 0;
    return NULL;
}

/* These round half away from zero, and are false if the result has too many digits. */
bool decimal_rescale(Decimal *number, int scale);
bool decimal_add(Decimal *number, Decimal other);
bool decimal_multiply(Decimal *number, Decimal factor);
bool decimal_divide(Decimal *number, Decimal divisor, int scale); /* the divisor is not zero */

/* As decimal_divide, but without zeros at the end of the fraction. If the quotient is exact, they
 * need no room. */
bool decimal_quotient(Decimal *number, Decimal divisor, int most_places);

/* The quotient rounded towards zero, and what that leaves, which has the dividend's sign. */
bool decimal_divide_whole(Decimal *number, Decimal divisor);
Decimal decimal_remainder(Decimal number, Decimal divisor);

typedef enum { ROUND_NEAREST, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP } Rounding;

/* To exactly so many places; -2 rounds to hundreds. False if that takes too many digits. */
bool decimal_round(Decimal *number, int places, Rounding rounding);

Decimal decimal_trim(Decimal number);          /* without zeros at the end of the fraction */
bool decimal_fits(Decimal number, int digits); /* of which there are at most 38 */

int decimal_compare(Decimal a, Decimal b);

void decimal_put(Buf *out, Decimal number); /* with all the places of its scale */

/* Bytes of a fixed length that sort as the numbers do; equal numbers give equal bytes. */
void decimal_put_sortable(Buf *out, Decimal number);

/* Digits alone, at most 19 of them. */
bool whole_parse(Str text, uint64_t *number);

/* Such as 1.1721E+14, which is what a spreadsheet makes of a long id. */
bool is_scientific(Str text);
extern const char SCIENTIFIC[]; /* the reason to give */
