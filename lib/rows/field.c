#include "rows/field.h"

static const char ESCAPE[256] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['\\'] = '\\'};
static const char UNESCAPE[256] = {['t'] = '\t', ['n'] = '\n', ['r'] = '\r', ['\\'] = '\\'};

/* Whether any of eight bytes is a backslash or a control character. */
static bool may_need_escape(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    return ((word - ones * ' ') | ((word ^ ones * '\\') - ones)) & ~word & ones * 0x80;
}

void put_escaped(Buf *out, Str value)
{
    char *to = buf_room(out, 2 * value.n);
    size_t i = 0;
    for (; i + 8 <= value.n && !may_need_escape(load_be64(value.s + i)); i += 8)
        to = mempcpy(to, value.s + i, 8);
    for (; i < value.n; i++) {
        char letter = ESCAPE[(unsigned char)value.s[i]];
        *to++ = letter ? '\\' : value.s[i];
        if (letter)
            *to++ = letter;
    }
    out->n = (size_t)(to - out->s);
}

/* Moves the text before the next backslash to out, and says what that backslash begins. */
static char next_escape(Buf *out, Str *field)
{
    Str plain;
    str_cut(field, '\\', &plain);
    buf_put(out, plain);
    if (!field->s)
        return 0;
    if (field->n == 0 || !UNESCAPE[(unsigned char)field->s[0]])
        return '\\';
    *field = str_after(*field, 1);
    return UNESCAPE[(unsigned char)field->s[-1]];
}

void put_unescaped(Buf *out, Str field)
{
    for (char c; (c = next_escape(out, &field));)
        buf_putc(out, c);
}

void put_canonical(Buf *out, Str field)
{
    if (is_null(field))
        buf_put(out, field);
    else
        for (char c; (c = next_escape(out, &field));)
            put_escaped(out, BYTES(c));
}

void put_visible(Buf *out, Str bytes)
{
    for (size_t length; bytes.n; bytes = str_after(bytes, GREATER(length, 1))) {
        unsigned char c = (unsigned char)bytes.s[0];
        length = c < 0x80 ? 1 : utf8_length(bytes);
        if (c >= ' ' && c < 0x80 && c != '\\')
            buf_putc(out, (char)c);
        else if (length == 0 || (c < ' ' && !ESCAPE[c]))
            buf_printf(out, "\\x%02x", c);
        else
            put_escaped(out, (Str){bytes.s, length});
    }
}

Str field_value(Str field, Buf *scratch)
{
    if (!str_has(field, '\\'))
        return field;
    scratch->n = 0;
    put_unescaped(scratch, field);
    return buf_str(scratch);
}
