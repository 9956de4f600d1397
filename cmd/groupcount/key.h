/* A group's fields as bytes that sort as its values do: bytewise, left to right, NULL first.
 * NULL is 1. A value is 2, its bytes with 0xff after each NUL, and a NUL. */
#pragma once

#include "rows/writer.h"

void key_put_odd(Buf *key, Str field);

/* `plain` as in Row. */
static inline void key_put(Buf *key, Str field, bool plain)
{
    if (!plain || is_null(field)) {
        key_put_odd(key, field);
        return;
    }
    char *to = buf_push(key, field.n + 2);
    to[0] = 2;
    memcpy(to + 1, field.s, field.n);
    to[field.n + 1] = 0;
}

void key_write(Rows *out, Str key); /* as fields again */
