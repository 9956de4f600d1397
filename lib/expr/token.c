#include "expr/token.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "values/characters.h"

bool is_word(Str text, const char *word)
{
    return text.n == strlen(word) && strncasecmp(text.s, word, text.n) == 0;
}

size_t passage_line(const Passage *passage, const char *place)
{
    size_t line = passage->line;
    for (const char *c = passage->text.s; c < place; c++)
        line += *c == '\n';
    return line;
}

static Str line_around(Str text, const char *place)
{
    const char *newline = memrchr(text.s, '\n', (size_t)(place - text.s));
    const char *start = newline ? newline + 1 : text.s;
    return (Str){start, (size_t)(strchrnul(place, '\n') - start)};
}

void refuse_in(const Passage *passage, Str place, const char *format, ...)
{
    enum { REACH = 50 }; /* characters shown on either side */
    char message[4096];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);

    Str text = passage->text;
    if ((uintptr_t)place.s - (uintptr_t)text.s > text.n)
        place = text; /* it is in a view, which was written elsewhere */
    if (passage->file)
        text = line_around(text, place.s);
    size_t before = characters_count((Str){text.s, (size_t)(place.s - text.s)});
    Str shown = characters_after(text, before - LESSER(before, REACH));
    shown = characters_first(shown, 2 * (size_t)REACH);
    char *(*reword)(Str text) = passage->as_written ? passage->as_written : str_copy;
    size_t ahead = strlen(reword((Str){shown.s, (size_t)(place.s - shown.s)}));
    char *line = reword(shown);
    for (char *c = line; *c; c++)
        if ((unsigned char)*c < ' ')
            *c = ' ';
    int indent = (int)characters_width((Str){line, LESSER(ahead, strlen(line))});
    if (passage->file)
        die_usage("%s:%zu: %s\n    %s\n    %*s^", passage->file, passage_line(passage, place.s),
                  reword(str(message)), line, indent, "");
    die_usage("%s\n  at character %zu of the expression:\n    %s\n    %*s^", message, before + 1,
              line, indent, "");
}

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

/* Hive lets a number end in the letters of a type, and a name begin with a digit. */
static Token number_at(const Passage *passage, Str text)
{
    size_t n = strspn(text.s, "0123456789.");
    if (text.s[n] == 'e' || text.s[n] == 'E') {
        size_t sign = text.s[n + 1] == '+' || text.s[n + 1] == '-';
        size_t digits = strspn(text.s + n + 1 + sign, "0123456789");
        n += digits ? 1 + sign + digits : 0;
    }
    Str suffix = {text.s + n, word_length(str_after(text, n))};
    bool is_type = is_word(suffix, "bd") || (suffix.n == 1 && strchr("LlSsYyDd", *suffix.s));
    if (suffix.n == 0 || (passage->file && is_type))
        return (Token){TOKEN_NUMBER, {text.s, n + suffix.n}};
    if (passage->file && word_length(text) == n + suffix.n)
        return (Token){TOKEN_WORD, {text.s, n + suffix.n}};
    refuse_in(passage, text,
              "this is no number, and a name that begins with a digit needs backticks");
}

/* A quote within is doubled, or in a string may follow a backslash. */
static size_t quoted_length(const Passage *passage, Str text)
{
    char quote = text.s[0];
    size_t n = 1;
    while (n < text.n) {
        if (text.s[n] == quote && text.s[n + 1] != quote)
            return n + 1;
        bool pair = text.s[n] == quote || (text.s[n] == '\\' && quote != '`');
        n += pair ? 2 : 1;
    }
    refuse_in(passage, text, "this %c is never closed", quote);
}

static size_t sign_length(const Passage *passage, Str text)
{
    static const char *const LONG_SIGNS[] = {"<=>", "<=", ">=", "<>", "!=", "==", "||", "&&"};
    for (size_t i = 0; i < COUNT(LONG_SIGNS); i++)
        if (str_starts(text, str(LONG_SIGNS[i])))
            return strlen(LONG_SIGNS[i]);
    if (str_has(STR("<>=+-*/%()[],.:;&|^~!"), text.s[0]))
        return 1;
    refuse_in(passage, text, "\"%.*s\" has no meaning here: %s, or put an odd name in backticks",
              SHOW(characters_first(text, 1)),
              text.s[0] & 0x80 ? "type signs and spaces in ASCII" : "see pipehouse-expr(7)");
}

static const char *after_spaces_and_comments(const Passage *passage, const char *place)
{
    for (;;) {
        place += strspn(place, " \t\r\n");
        if (place[0] == '-' && place[1] == '-') {
            place += strcspn(place, "\r\n");
        } else if (place[0] == '/' && place[1] == '*') {
            const char *end = strstr(place + 2, "*/");
            if (!end)
                refuse_in(passage, (Str){place, 2}, "this comment is never closed");
            place = end + 2;
        } else {
            return place;
        }
    }
}

Token token_at(const Passage *passage, const char *place)
{
    place = after_spaces_and_comments(passage, place);
    Str text = str_after(passage->text, (size_t)(place - passage->text.s));
    if (text.n == 0)
        return (Token){TOKEN_END, text};
    bool follows_name =
        place > passage->text.s && (isalnum((unsigned char)place[-1]) || place[-1] == '`');
    if (is_digit(place[0]) || (place[0] == '.' && is_digit(place[1]) && !follows_name))
        return number_at(passage, text);
    if (place[0] == '\'' || place[0] == '"')
        return (Token){TOKEN_STRING, {place, quoted_length(passage, text)}};
    if (place[0] == '`')
        return (Token){TOKEN_QUOTED_NAME, {place, quoted_length(passage, text)}};
    if (word_length(text))
        return (Token){TOKEN_WORD, {place, word_length(text)}};
    return (Token){TOKEN_SIGN, {place, sign_length(passage, text)}};
}

static void put_numbered(Buf *out, const Passage *passage, Str digits, int base)
{
    char copy[5] = {0};
    memcpy(copy, digits.s, digits.n);
    uint32_t code = (uint32_t)strtoul(copy, NULL, base);
    if (code >= 0xd800 && code <= 0xdfff)
        refuse_in(passage, digits, "this is half of a character: write the character itself");
    put_character(out, code);
}

/* Returns the length of the escape. In a statement any other backslash is dropped, as Hive drops
 * it, except before the signs of LIKE. In an option it is itself, as patterns need it. */
static size_t put_escape(Buf *out, const Passage *passage, const char *escape)
{
    static const char MEANINGS[256] = {
        ['t'] = '\t', ['n'] = '\n', ['r'] = '\r', ['\\'] = '\\', ['\''] = '\'', ['"'] = '"'};
    char meaning = MEANINGS[(unsigned char)escape[1]];
    if (meaning) {
        buf_putc(out, meaning);
        return 2;
    }
    if (escape[1] == 'u' && strspn(escape + 2, "0123456789abcdefABCDEF") >= 4) {
        put_numbered(out, passage, (Str){escape + 2, 4}, 16);
        return 6;
    }
    if (escape[1] <= '1' && strspn(escape + 1, "01234567") >= 3) {
        put_numbered(out, passage, (Str){escape + 1, 3}, 8);
        return 4;
    }
    if (!passage->file || escape[1] == '%' || escape[1] == '_')
        buf_putc(out, '\\');
    return 1;
}

Str token_text(const Passage *passage, Token token)
{
    if (token.kind != TOKEN_STRING && token.kind != TOKEN_QUOTED_NAME)
        return (Str){memcpy(allocate_lasting(token.source.n + 1), token.source.s, token.source.n),
                     token.source.n};
    Buf out = {0};
    char quote = token.source.s[0];
    const char *next = token.source.s + 1, *end = token.source.s + token.source.n - 1;
    while (next < end) {
        if (*next == '\\' && token.kind == TOKEN_STRING) {
            next += put_escape(&out, passage, next);
        } else {
            buf_putc(&out, *next);
            next += *next == quote ? 2 : 1;
        }
    }
    *buf_room(&out, 1) = '\0';
    return buf_str(&out);
}
