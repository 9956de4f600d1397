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

/* Of text that is not empty. */
static inline Str last_character(Str text)
{
    size_t start = text.n - 1;
    while ((text.s[start] & 0xc0) == 0x80)
        start--;
    return str_after(text, start);
}

/* Moves the first character from rest to letter. False if there is none. */
static inline bool take_character(Str *rest, Str *letter)
{
    *letter = characters_first(*rest, 1);
    *rest = str_after(*rest, letter->n);
    return letter->n > 0;
}

uint32_t first_code_point(Str text); /* of text that is not empty */

/* The code point is no surrogate. */
static inline void put_character(Buf *out, uint32_t code)
{
    static const unsigned char LEAD[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    char *to = buf_push(out, more + 1);
    for (size_t i = more; i > 0; i--, code >>= 6)
        to[i] = (char)(0x80 | (code & 0x3f));
    to[0] = (char)(LEAD[more] | code);
}

/* Each letter becomes one letter, so ß has no upper case. */
void put_in_case(Buf *out, Str text, bool upper);
