/* A field is a value as the table stream spells it: \N for NULL, and \t, \n, \r and \\ for those
 * characters; any other backslash is itself. Commands pass fields on without decoding them. */
#pragma once

#include "bytes/buf.h"

#define NULL_FIELD STR("\\N")

enum { MAX_LINE = 16 << 20, MAX_COLUMNS = 4096 };

static inline bool is_null(Str field)
{
    return field.n == 2 && field.s[0] == '\\' && field.s[1] == 'N';
}

static inline bool is_null_or_empty(Str field)
{
    return field.n == 0 || is_null(field);
}

void put_escaped(Buf *out, Str value);
void put_unescaped(Buf *out, Str field); /* NULL stays \N */

/* Escaped, and with \xNN for each control character and each byte that is not UTF-8. */
void put_visible(Buf *out, Str bytes);

/* The value of a field that is not NULL: the field itself, or the new contents of scratch. */
Str field_value(Str field, Buf *scratch);

/* Appends the one spelling that equal values share, for use as a key. */
void put_canonical(Buf *out, Str field);
