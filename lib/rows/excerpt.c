#include "rows/excerpt.h"

#include <stdlib.h>

#include "bytes/hash.h"

/* To fetch a line costs about as much as to build a kilobyte of a table. So a text gets only half
 * the lines, until they lie so far apart that this is little. */
enum { MOST_LINES = 16000, WIDE_STRIDE = 32 << 10 };

uint64_t excerpt_stride(uint64_t size)
{
    uint64_t stride = 1;
    while (stride * (stride < WIDE_STRIDE ? MOST_LINES / 2 : MOST_LINES) < size)
        stride *= 2;
    return stride;
}

/* The byte that picks a stride's line. It varies, or rows that repeat in a pattern would be missed.
 * It is that of one of the stride's halves, so a longer stride picks no new lines. */
static uint64_t place_in(uint64_t start, uint64_t stride)
{
    for (uint64_t half = stride / 2; half; half /= 2) {
        uint64_t middle = start + half;
        start = hash_str(BYTES(middle)) & 1 ? middle : start;
    }
    return start;
}

static uint64_t next_place(uint64_t offset, uint64_t stride)
{
    uint64_t start = offset - offset % stride, place = place_in(start, stride);
    return place >= offset ? place : place_in(start + stride, stride);
}

uint64_t excerpt_next(const Excerpt *excerpt)
{
    return next_place(excerpt->size, excerpt->stride);
}

static void thin_out(Excerpt *excerpt)
{
    Buf left = {0};
    for (Str rest = buf_str(&excerpt->lines), entry; rest.n && str_cut(&rest, '\n', &entry);) {
        char *tab;
        uint64_t offset = strtoull(entry.s, &tab, 10);
        if (next_place(offset, excerpt->stride) - offset < (size_t)(entry.s + entry.n - tab))
            buf_put(&left, (Str){entry.s, entry.n + 1});
    }
    buf_free(&excerpt->lines);
    excerpt->lines = left;
}

void excerpt_add(Excerpt *excerpt, Str text)
{
    uint64_t base = excerpt->size;
    excerpt->size += text.n;
    if (excerpt->stride < excerpt_stride(excerpt->size)) {
        excerpt->stride = excerpt_stride(excerpt->size);
        thin_out(excerpt);
    }
    if (excerpt->wanted >= excerpt->size)
        return;
    for (size_t done = 0;;) {
        excerpt->wanted = next_place(base + done, excerpt->stride);
        size_t at = excerpt->wanted - base;
        if (at >= text.n)
            return;
        const char *before = memrchr(text.s, '\n', at);
        size_t start = before ? (size_t)(before + 1 - text.s) : 0;
        Str rest = str_after(text, start), line;
        str_cut(&rest, '\n', &line);
        buf_put_number(&excerpt->lines, base + start);
        buf_putc(&excerpt->lines, '\t');
        buf_put(&excerpt->lines, line);
        buf_putc(&excerpt->lines, '\n');
        done = start + line.n + 1;
    }
}
