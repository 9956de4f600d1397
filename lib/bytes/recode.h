/* Text in a named encoding to UTF-8, piece by piece; a piece may end inside a character. */
#pragma once

#include <iconv.h>

#include "bytes/buf.h"

typedef struct {
    iconv_t converter;
    Buf pending;
} Recoder;

void recode_open(Recoder *recoder, const char *encoding);

/* What the encoding does not allow becomes 0xff, which is no UTF-8: its line is then refused like
 * any other bad line, by number. */
void recode(Recoder *recoder, Str bytes, bool last, Buf *utf8);

void recode_close(Recoder *recoder);
