#include "values/url.h"

#include <ctype.h>

static int hex_value(char digit)
{
    return is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10;
}

static bool starts_with_escape(Str text)
{
    return text.n >= 3 && text.s[0] == '%' && isxdigit((unsigned char)text.s[1]) &&
           isxdigit((unsigned char)text.s[2]);
}

/* Decodes the escapes up to the highest. Returns the highest that it met. */
static int decode(Buf *out, Str text, bool plus_is_space, int highest)
{
    int met = 0;
    while (text.n) {
        if (!starts_with_escape(text)) {
            buf_putc(out, plus_is_space && text.s[0] == '+' ? ' ' : text.s[0]);
            text = str_after(text, 1);
            continue;
        }
        int byte = hex_value(text.s[1]) * 16 + hex_value(text.s[2]);
        if (byte <= highest)
            buf_putc(out, (char)byte);
        else
            buf_printf(out, "%%%02X", (unsigned)byte);
        met = GREATER(met, byte);
        text = str_after(text, 3);
    }
    return met;
}

void put_url_decoded(Buf *out, Str text, bool plus_is_space)
{
    if (!memchr(text.s, '%', text.n) && !plus_is_space) {
        buf_put(out, text);
        return;
    }
    size_t start = out->n;
    if (decode(out, text, plus_is_space, 0xff) <= 0x7f ||
        utf8_valid(str_after(buf_str(out), start)))
        return;
    out->n = start;
    decode(out, text, plus_is_space, 0x7f);
}
