#include "warehouse/lasting_memory.h"

#include "bytes/arena.h"

void *keep_zeroed(size_t size)
{
    static Arena arena;
    return memset(arena_take(&arena, size), 0, size);
}

const char *keep(Str text)
{
    return memcpy(keep_zeroed(text.n + 1), text.s, text.n);
}

const char *compose(const char *format, ...)
{
    static Buf text;
    va_list args;
    va_start(args, format);
    text.n = 0;
    buf_vprintf(&text, format, args);
    va_end(args);
    return keep(buf_str(&text));
}

const char *parent_of(const char *path)
{
    return keep((Str){path, (size_t)(strrchr(path, '/') - path)});
}
