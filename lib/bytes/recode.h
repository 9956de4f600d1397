/* Text in a named encoding to UTF-8, piece by piece; a piece may end inside a character. */
#pragma once

#include <iconv.h>

#include "bytes/buf.h"

typedef struct {
    iconv_t converter;
    Buf pending;
    size_t unit;   /* bytes: 2 in UTF-16 */
    Str backslash; /* what the converter makes of one, if that is another character */
    bool begun;
} Recoder;

void recode_open(Recoder *recoder, const char *encoding);

/* A unit that the encoding does not allow becomes 0xff, which is no UTF-8: its line is then
 * refused like any other bad line, by number. Text that begins with UTF-8's byte order mark has
 * named its own encoding. */
void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8);

void recode_close(Recoder *recoder);
