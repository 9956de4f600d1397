/* Evenly spread lines of a text that comes in pieces: one from each stride of bytes. The stride
 * doubles as the text grows, and which lines are left does not depend on how the text was cut. */
#pragma once

#include "bytes/buf.h"

typedef struct {
    uint64_t size;   /* of the text so far */
    uint64_t stride; /* a power of two; 0 at first */
    uint64_t wanted; /* no offset before it is */
    Buf lines;       /* each after its offset in the text and a tab */
} Excerpt;

uint64_t excerpt_stride(uint64_t size); /* that a text of this size ends with */

void excerpt_add(Excerpt *excerpt, Str whole_lines);

uint64_t excerpt_next(const Excerpt *excerpt); /* the next offset whose line it wants */
