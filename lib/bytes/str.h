/* A run of bytes that someone else owns. It need not end in NUL, and may hold one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *s;
    size_t n;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})
#define BYTES(object) ((Str){(const char *)&(object), sizeof(object)})
#define SHOW(str) (int)(str).n, (str).s /* the arguments of "%.*s" */

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline Str str(const char *text)
{
    return (Str){text, strlen(text)};
}

static inline Str str_after(Str text, size_t skip)
{
    return (Str){text.s + skip, text.n - skip};
}

static inline bool str_equal(Str a, Str b)
{
    return a.n == b.n && memcmp(a.s, b.s, a.n) == 0;
}

static inline int str_compare(Str a, Str b)
{
    int order = memcmp(a.s, b.s, LESSER(a.n, b.n));
    return order ? order : ORDER(a.n, b.n);
}

static inline bool str_starts(Str text, Str prefix)
{
    return text.n >= prefix.n && memcmp(text.s, prefix.s, prefix.n) == 0;
}

static inline bool str_ends(Str text, Str suffix)
{
    return text.n >= suffix.n && memcmp(text.s + text.n - suffix.n, suffix.s, suffix.n) == 0;
}

static inline bool str_has(Str text, char c)
{
    return memchr(text.s, c, text.n) != NULL;
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Moves the text before the next separator from rest to piece. Text with n separators has n + 1
 * pieces; after the last, rest->s is NULL and the answer is false. */
bool str_cut(Str *rest, char separator, Str *piece);

/* How many times the text begins with c. */
size_t str_span(Str text, char c);

/* Without spaces, tabs, carriage returns and no-break or ideographic spaces at either end. */
Str str_trim(Str text);

#define BYTE_ORDER_MARK STR("\ufeff")

static inline Str without_byte_order_mark(Str text)
{
    return str_starts(text, BYTE_ORDER_MARK) ? str_after(text, BYTE_ORDER_MARK.n) : text;
}

/* A copy that ends in NUL, which the caller owns. */
char *str_copy(Str text);

/* The length of the UTF-8 character that text begins with, or 0 if it begins with none. */
size_t utf8_length(Str text);
bool utf8_valid(Str text);
