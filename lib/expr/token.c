#include "expr/token.h"

#include <ctype.h>
#include <stdlib.h>

#include "values/characters.h"

/* The spaces, quotes, commas and brackets that word processors and Chinese keyboards type. */
static bool starts_with_foreign_sign(Str text)
{
    const Str ranges[][2] = {{STR("\u00a0"), STR("\u00a1")},
                             {STR("\u2000"), STR("\u2070")},
                             {STR("\u3000"), STR("\u3003")},
                             {STR("\uff01"), STR("\uff10")},
                             {STR("\uff1a"), STR("\uff21")}};
    for (size_t i = 0; i < COUNT(ranges); i++)
        if (str_compare(text, ranges[i][0]) >= 0 && str_compare(text, ranges[i][1]) < 0)
            return true;
    return false;
}

static size_t word_length(Str text)
{
    size_t n = 0;
    while (n < text.n && (isalnum((unsigned char)text.s[n]) || text.s[n] == '_' ||
                          (text.s[n] & 0x80 && !starts_with_foreign_sign(str_after(text, n)))))
        n++;
    return n;
}

static size_t number_length(const Program *program, Str text)
{
    size_t n = strspn(text.s, "0123456789.");
    if (text.s[n] == 'e' || text.s[n] == 'E') {
        size_t sign = text.s[n + 1] == '+' || text.s[n + 1] == '-';
        size_t digits = strspn(text.s + n + 1 + sign, "0123456789");
        n += digits ? 1 + sign + digits : 0;
    }
    if (word_length(str_after(text, n)))
        refuse(program, text,
               "this is no number, and a name that begins with a digit needs backticks");
    return n;
}

/* A quote within is doubled, or in a string may follow a backslash. */
static size_t quoted_length(const Program *program, Str text)
{
    char quote = text.s[0];
    size_t n = 1;
    while (n < text.n) {
        if (text.s[n] == quote && text.s[n + 1] != quote)
            return n + 1;
        bool pair = text.s[n] == quote || (text.s[n] == '\\' && quote != '`');
        n += pair ? 2 : 1;
    }
    refuse(program, text, "this %c is never closed", quote);
}

static size_t sign_length(const Program *program, Str text)
{
    static const char *const SIGNS[] = {"<=>", "<=", ">=", "<>", "!=", "==", "||", "<", ">",
                                        "=",   "+",  "-",  "*",  "/",  "%",  "(",  ")", ","};
    for (size_t i = 0; i < COUNT(SIGNS); i++)
        if (str_starts(text, str(SIGNS[i])))
            return strlen(SIGNS[i]);
    refuse(program, text, "\"%.*s\" has no meaning here: %s, or put an odd name in backticks",
           SHOW(characters_first(text, 1)),
           text.s[0] & 0x80 ? "type signs and spaces in ASCII" : "see pipehouse-expr(7)");
}

static const char *after_spaces_and_comments(const char *place)
{
    for (;;) {
        place += strspn(place, " \t\r\n");
        if (place[0] != '-' || place[1] != '-')
            return place;
        place += strcspn(place, "\r\n");
    }
}

Token token_at(const Program *program, const char *place)
{
    place = after_spaces_and_comments(place);
    Str text = str_after(program->text, (size_t)(place - program->text.s));
    if (text.n == 0)
        return (Token){TOKEN_END, text};
    if (is_digit(place[0]) || (place[0] == '.' && is_digit(place[1])))
        return (Token){TOKEN_NUMBER, {place, number_length(program, text)}};
    if (place[0] == '\'' || place[0] == '"')
        return (Token){TOKEN_STRING, {place, quoted_length(program, text)}};
    if (place[0] == '`')
        return (Token){TOKEN_QUOTED_NAME, {place, quoted_length(program, text)}};
    if (word_length(text))
        return (Token){TOKEN_WORD, {place, word_length(text)}};
    return (Token){TOKEN_SIGN, {place, sign_length(program, text)}};
}

static void put_numbered(Buf *out, const Program *program, Str digits, int base)
{
    char copy[5] = {0};
    memcpy(copy, digits.s, digits.n);
    uint32_t code = (uint32_t)strtoul(copy, NULL, base);
    if (code >= 0xd800 && code <= 0xdfff)
        refuse(program, digits, "this is half of a character: write the character itself");
    put_character(out, code);
}

/* Returns the length of the escape. Any other backslash is itself, as patterns need it. */
static size_t put_escape(Buf *out, const Program *program, const char *escape)
{
    static const char MEANINGS[256] = {
        ['t'] = '\t', ['n'] = '\n', ['r'] = '\r', ['\\'] = '\\', ['\''] = '\'', ['"'] = '"'};
    char meaning = MEANINGS[(unsigned char)escape[1]];
    if (meaning) {
        buf_putc(out, meaning);
        return 2;
    }
    if (escape[1] == 'u' && strspn(escape + 2, "0123456789abcdefABCDEF") >= 4) {
        put_numbered(out, program, (Str){escape + 2, 4}, 16);
        return 6;
    }
    if (escape[1] <= '1' && strspn(escape + 1, "01234567") >= 3) {
        put_numbered(out, program, (Str){escape + 1, 3}, 8);
        return 4;
    }
    buf_putc(out, '\\');
    return 1;
}

void put_unquoted(Buf *out, const Program *program, Token token)
{
    char quote = token.source.s[0];
    const char *next = token.source.s + 1, *end = token.source.s + token.source.n - 1;
    while (next < end) {
        if (*next == '\\' && token.kind == TOKEN_STRING) {
            next += put_escape(out, program, next);
        } else {
            buf_putc(out, *next);
            next += *next == quote ? 2 : 1;
        }
    }
}
