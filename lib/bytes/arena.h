/* Memory that never moves and is given back all at once. A zeroed Arena is empty. */
#pragma once

#include "bytes/array.h"

typedef struct {
    ARRAY(Buf) slabs;
    size_t current;
} Arena;

/* Aligned to 8 bytes, and followed by BUF_SLACK bytes that may be read. */
void *arena_take(Arena *arena, size_t size);
Str arena_copy(Arena *arena, Str text);

void arena_reset(Arena *arena); /* keeps the memory for reuse */
void arena_free(Arena *arena);
