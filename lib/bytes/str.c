#include "bytes/str.h"

#include "bytes/buf.h"
#include "bytes/fail.h"

bool str_cut(Str *rest, char separator, Str *piece)
{
    if (!rest->s)
        return false;
    const char *end = memchr(rest->s, separator, rest->n);
    *piece = end ? (Str){rest->s, (size_t)(end - rest->s)} : *rest;
    *rest = end ? str_after(*rest, piece->n + 1) : (Str){0};
    return true;
}

size_t str_span(Str text, char c)
{
    size_t n = 0;
    while (n < text.n && text.s[n] == c)
        n++;
    return n;
}

/* The length of the space at one end of the text, or 0. */
static inline size_t space_at(Str text, bool (*has)(Str text, Str space))
{
    if (has(text, STR(" ")) || has(text, STR("\t")) || has(text, STR("\r")))
        return 1;
    if (has(text, STR("\u00a0")))
        return 2;
    return has(text, STR("\u3000")) ? 3 : 0;
}

Str str_trim(Str text)
{
    for (size_t n; (n = space_at(text, str_starts));)
        text = str_after(text, n);
    for (size_t n; (n = space_at(text, str_ends));)
        text.n -= n;
    return text;
}

char *str_copy(Str text)
{
    return memcpy(allocate(text.n + 1, 1), text.s, text.n);
}

size_t utf8_length(Str text)
{
    const unsigned char *s = (const unsigned char *)text.s;
    if (s[0] < 0x80)
        return 1;
    size_t length = s[0] >= 0xf0 ? 4 : s[0] >= 0xe0 ? 3 : 2;
    if (s[0] < 0xc2 || s[0] > 0xf4 || text.n < length)
        return 0;
    /* The second byte rules out overlong forms, surrogates and what lies past U+10FFFF. */
    int low = s[0] == 0xe0 ? 0xa0 : s[0] == 0xf0 ? 0x90 : 0x80;
    int high = s[0] == 0xed ? 0x9f : s[0] == 0xf4 ? 0x8f : 0xbf;
    if (s[1] < low || s[1] > high)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((s[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

static bool begins_with_8_ascii(Str text)
{
    return text.n >= 8 && !(load_be64(text.s) & 0x8080808080808080);
}

bool utf8_valid(Str text)
{
    while (text.n) {
        size_t length = begins_with_8_ascii(text) ? 8 : utf8_length(text);
        if (length == 0)
            return false;
        text = str_after(text, length);
    }
    return true;
}
