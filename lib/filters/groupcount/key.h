/* A group's fields as bytes that sort as its values do: bytewise, left to right, NULL first.
 * NULL is 1. A value is 2, its bytes with 0xff after each NUL, and a NUL. */
#pragma once

#include "steps/batch.h"

enum { EXTRA_MARK = 1 + sizeof(uint32_t) }; /* between a group's key and an extra's field */

/* What a field adds to a key, less the 2 and the last NUL; s is NULL for NULL. It lies in the row
 * or in the block's arena. */
Str key_piece_of(Block *block, Str field);
static inline size_t key_length(const Str *pieces, size_t n)
{
    size_t length = 0;
    for (size_t i = 0; i < n; i++)
        length += pieces[i].s ? pieces[i].n + 2 : 1;
    return length;
}

/* Needs slack after the key, and returns its end. */
static inline char *key_store(char *to, const Str *pieces, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        *to++ = pieces[i].s ? 2 : 1;
        if (pieces[i].s) {
            to = copy_with_slack(to, pieces[i]);
            *to++ = 0;
        }
    }
    return to;
}

/* The keys that some columns make, for each listed row. They last as long as the batch. */
void keys_make(Batch *batch, const Vector *columns, size_t width, const uint32_t *rows, size_t n,
               Str *keys);

void key_write(Rows *out, Str key); /* as fields again */
