/* The loops that look at every byte. scan_loops.h has them once, over a few operations on 64
 * bytes; each scan_NAME.c supplies those for one instruction set. All give the same results. */
#pragma once

#include "bytes/array.h"
#include "bytes/digest.h"

typedef ARRAY(uint32_t) Offsets;

/* Where the fields and lines of a text are. The arrays are reused from text to text. */
typedef struct {
    Offsets starts; /* the offset of each field, then the text's length */
    Offsets lines;  /* the index in starts of each line's first field, then that of the length */
    /* The offsets of bytes that need a closer look, then UINT32_MAX: control characters that end no
     * field, a backslash unless it begins the field \N, and bytes past ASCII unless they are
     * plainly valid UTF-8 and begin no field as a byte order mark would. */
    Offsets odd;
} Marks;

typedef struct {
    const char *name;
    /* The text is whole lines, is shorter than 4 GiB and has BUF_SLACK readable bytes after it. */
    void (*mark)(Marks *marks, Str text, char separator);
    /* Lists the offsets of the bytes at which a JSON string cannot just go on: quotes, backslashes
     * and control characters; then the text's length. It needs the same slack, and room for
     * text.n + 64 offsets. */
    void (*list_stops)(uint32_t *stops, Str text);
    void (*digest)(Digest *digest, Str bytes);
} Scanner;

extern const Scanner scan_portable, scan_avx2, scan_avx512, scan_neon;

/* The fastest that the processor can run, or a lesser one named by PIPEHOUSE_SCAN. */
const Scanner *scanner(void);
