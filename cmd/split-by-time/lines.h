/* A file's bytes, unpacked but otherwise as they came, cut where the table reader counts lines. */
#pragma once

#include "packed/source.h"

typedef struct {
    const char *path;
    Source *source;
    Chunk chunk;
    size_t taken;    /* of the chunk's text */
    uint64_t number; /* of the line that the next byte is in, from 1 */
    char end[4];     /* what ends a line, in the file's encoding */
    size_t width;    /* its length */
} Lines;

/* Lines end with the character `end`. The encoding may be NULL. Moves the file's byte order mark,
 * if it has one, to `mark`. */
void lines_open(Lines *lines, const char *path, const char *encoding, char end, Buf *mark);

/* The next bytes that stand before a line; none once that line, or the file's end, is reached.
 * They last until the next call. */
Str lines_take(Lines *lines, uint64_t before);

void lines_close(Lines *lines);
