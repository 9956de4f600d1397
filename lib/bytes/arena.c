#include "bytes/arena.h"

enum { SLAB = 64 << 10 };

void *arena_take(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    for (;; arena->current++) {
        if (arena->current == arena->slabs.n)
            *ARRAY_PUSH(&arena->slabs) = (Buf){0};
        Buf *slab = &arena->slabs.item[arena->current];
        if (slab->n == 0)
            buf_room(slab, GREATER(size, SLAB));
        if (slab->n + size + BUF_SLACK <= slab->capacity)
            return buf_push(slab, size);
    }
}

Str arena_copy(Arena *arena, Str text)
{
    return (Str){memcpy(arena_take(arena, text.n), text.s, text.n), text.n};
}

void arena_reset(Arena *arena)
{
    ARRAY_EACH (slab, &arena->slabs)
        slab->n = 0;
    arena->current = 0;
}

void arena_free(Arena *arena)
{
    ARRAY_EACH (slab, &arena->slabs)
        buf_free(slab);
    ARRAY_FREE(&arena->slabs);
    arena->current = 0;
}
