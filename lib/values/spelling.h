/* What other programs make of a value: their words for NULL, and what they put around an id. */
#pragma once

#include "bytes/str.h"

/* A field less spaces, tabs and invisible marks at its ends, and less what keeps a spreadsheet
 * from rounding it: ="007", '007 or `007. */
Str unwrapped(Str field);

/* NULL, NaN, None, #N/A and the like. */
bool means_null(Str text);

/* MySQL's 0000-00-00, with or without a time. */
bool is_zero_date(Str text);

/* Takes the .0 from a whole number that has been through a column of floats. Returns why the
 * digits of an id cannot be trusted, or NULL. */
const char *restore_id(Str *text);

extern const bool IS_ALPHANUMERIC[256];

/* The quick test: true only if none of the above applies to the field. */
static inline bool is_plain_id(Str field)
{
    enum { LONGEST_NULL = 9 };
    const unsigned char *s = (const unsigned char *)field.s, *end = s + field.n;
    const bool *plain = IS_ALPHANUMERIC;
    if (field.n > LONGEST_NULL) /* whatever is wrong with a long id shows at one of its ends */
        return (plain[s[0]] & plain[s[1]] & plain[end[-4]] & plain[end[-3]] & plain[end[-2]] &
                plain[end[-1]]) &&
               memcmp(end - 4, "0000", 4) != 0;
    bool all_plain = true, any_digit = false;
    for (; s < end; s++) {
        all_plain &= plain[*s];
        any_digit |= *s <= '9';
    }
    return all_plain && any_digit;
}
