#include "json/value.h"

#include <ctype.h>

#include "values/characters.h"

const char JSON_NULL_TEXT[BUF_SLACK] = "\\N";

static const char MEANING[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                  ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};

size_t json_escape_length(const char *text)
{
    if (text[1] != 'u')
        return MEANING[(unsigned char)text[1]] ? 2 : 0;
    for (int i = 2; i < 6; i++)
        if (!isxdigit((unsigned char)text[i]))
            return 0;
    return 6;
}

static uint32_t code_unit(const char *escape)
{
    uint32_t unit = 0;
    for (int i = 2; i < 6; i++)
        unit = unit << 4 | (uint32_t)((escape[i] & 15) + 9 * (escape[i] >> 6));
    return unit;
}

/* Takes one escape, or the two of a surrogate pair, off the text. */
static uint32_t take_escape(Str *text)
{
    const char *escape = text->s;
    *text = str_after(*text, escape[1] == 'u' ? 6 : 2);
    if (escape[1] != 'u')
        return (uint32_t)MEANING[(unsigned char)escape[1]];
    uint32_t high = code_unit(escape);
    if (high < 0xd800 || high > 0xdfff)
        return high;
    uint32_t low = str_starts(*text, STR("\\u")) ? code_unit(text->s) : 0;
    if (high > 0xdbff || low < 0xdc00 || low > 0xdfff)
        return 0xfffd;
    *text = str_after(*text, 6);
    return 0x10000 + ((high - 0xd800) << 10 | (low - 0xdc00));
}

/* Between its escapes, a valid string has nothing that a field must escape. */
static void decode(Buf *out, Str inside, bool as_field)
{
    while (inside.n) {
        if (inside.s[0] != '\\') {
            const char *escape = memchr(inside.s, '\\', inside.n);
            Str plain = {inside.s, escape ? (size_t)(escape - inside.s) : inside.n};
            buf_put(out, plain);
            inside = str_after(inside, plain.n);
            continue;
        }
        uint32_t code = take_escape(&inside);
        if (as_field && code < 0x80)
            put_escaped(out, (Str){&(char){(char)code}, 1});
        else
            put_character(out, code);
    }
}

void json_decode(Buf *out, Str inside)
{
    decode(out, inside, false);
}

void json_put_odd_field(Buf *out, const JsonValue *value)
{
    if (value->plain)
        buf_put(out, json_text(value));
    else if (value->kind == JSON_STRING)
        decode(out, json_text(value), true);
    else
        put_escaped(out, json_text(value));
    buf_putc(out, '\t');
}
