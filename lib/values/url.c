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

void put_url_encoded(Buf *out, Str text)
{
    for (size_t i = 0; i < text.n; i++) {
        char c = text.s[i];
        if (isalnum((unsigned char)c) || str_has(STR(".-*_ "), c))
            buf_putc(out, c == ' ' ? '+' : c);
        else
            buf_printf(out, "%%%02X", (unsigned char)c);
    }
}

/* Takes the text before the first of those bytes, or all of it. */
static Str take_until(Str *rest, Str ends)
{
    Str taken = {rest->s, 0};
    while (taken.n < rest->n && !str_has(ends, rest->s[taken.n]))
        taken.n++;
    *rest = str_after(*rest, taken.n);
    return taken;
}

static void split_authority(Str rest, Str parts[URL_PARTS])
{
    const char *at = memrchr(rest.s, '@', rest.n);
    if (at) {
        parts[URL_USERINFO] = (Str){rest.s, (size_t)(at - rest.s)};
        rest = str_after(rest, parts[URL_USERINFO].n + 1);
    }
    bool is_in_brackets = str_starts(rest, STR("["));
    parts[URL_HOST] = take_until(&rest, is_in_brackets ? STR("]") : STR(":"));
    parts[URL_HOST].n += is_in_brackets && rest.n;
}

void url_split(Str url, Str parts[URL_PARTS])
{
    memset(parts, 0, URL_PARTS * sizeof *parts);
    Str rest = url, protocol = take_until(&rest, STR(":/?#"));
    if (protocol.n && str_starts(rest, STR(":"))) {
        parts[URL_PROTOCOL] = protocol;
        url = str_after(rest, 1);
    }
    if (str_starts(url, STR("//"))) {
        url = str_after(url, 2);
        parts[URL_AUTHORITY] = take_until(&url, STR("/?#"));
        split_authority(parts[URL_AUTHORITY], parts);
    }
    str_cut(&url, '#', &parts[URL_FILE]);
    parts[URL_REF] = url;
    parts[URL_QUERY] = parts[URL_FILE];
    str_cut(&parts[URL_QUERY], '?', &parts[URL_PATH]);
}

Str url_parameter(Str query, Str name)
{
    for (Str pair, key; str_cut(&query, '&', &pair);)
        if (str_cut(&pair, '=', &key) && pair.s && str_equal(key, name))
            return pair;
    return (Str){0};
}
