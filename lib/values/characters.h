/* Valid UTF-8 as characters (code points), whatever the user's locale. */
#pragma once

#include "bytes/buf.h"

size_t characters_count(Str text);
size_t characters_width(Str text); /* in cells of a terminal */

/* The first so many, or all if there are fewer; and what follows them. */
static inline Str characters_first(Str text, size_t count)
{
    if (count >= text.n)
        return text;
    size_t n = 0;
    for (; n < text.n; n++)
        if ((text.s[n] & 0xc0) != 0x80 && count-- == 0)
            break;
    return (Str){text.s, n};
}

static inline Str characters_after(Str text, size_t count)
{
    return str_after(text, characters_first(text, count).n);
}

bool put_character(Buf *out, uint32_t code); /* false for a surrogate */

/* Each letter becomes one letter, so ß has no upper case. */
void put_in_case(Buf *out, Str text, bool upper);
