/* Bytes that grow. A zeroed Buf is empty; setting n to 0 reuses it. Growing may move the bytes.
 * BUF_SLACK bytes past the room asked for may be read or overwritten, so that loops can work a
 * word or a vector at a time. */
#pragma once

#include <endian.h>
#include <stdarg.h>

#include "bytes/fail.h"
#include "bytes/str.h"

enum { BUF_SLACK = 128, HUGE_PAGE = 2 << 20 };

typedef struct {
    char *s;
    size_t n, capacity;
} Buf;

void buf_grow(Buf *buf, size_t more);
void buf_free(Buf *buf);

/* For a buffer that is read at random, before it is large enough to get them unasked. */
void buf_use_huge_pages(Buf *buf);

/* How much memory the bytes in use keep resident. */
size_t buf_footprint(const Buf *buf);

/* Where the next `more` bytes go. The caller adds to n what it wrote. */
static inline char *buf_room(Buf *buf, size_t more)
{
    if (__builtin_expect(buf->n + more + BUF_SLACK > buf->capacity, 0))
        buf_grow(buf, more);
    return buf->s + buf->n;
}

/* Adds `size` bytes for the caller to fill. */
static inline void *buf_push(Buf *buf, size_t size)
{
    char *room = buf_room(buf, size);
    buf->n += size;
    return room;
}

static inline void buf_put(Buf *buf, Str text)
{
    memcpy(buf_push(buf, text.n), text.s, text.n);
}

/* For short texts, without a call or a guess at their length. Both ends have slack: each lies in a
 * Buf, an Arena or a Row. Returns the end of the copy. */
static inline char *copy_with_slack(char *to, Str text)
{
    if (text.n <= 32)
        memcpy(to, text.s, 32);
    else
        memcpy(to, text.s, text.n);
    return to + text.n;
}

static inline void buf_putc(Buf *buf, char c)
{
    *(char *)buf_push(buf, 1) = c;
}

static inline Str buf_str(const Buf *buf)
{
    static const char slack_alone[BUF_SLACK];
    return (Str){buf->s ? buf->s : slack_alone, buf->n};
}

static inline void buf_swap(Buf *a, Buf *b)
{
    Buf held = *a;
    *a = *b;
    *b = held;
}

/* Removes bytes from the front. */
static inline void buf_drop(Buf *buf, size_t size)
{
    if (size)
        memmove(buf->s, buf->s + size, buf->n -= size);
}

void buf_put_number(Buf *buf, uint64_t number);

/* Leaves a NUL after the text, which n does not count. */
PRINTF(2, 3) void buf_printf(Buf *buf, const char *format, ...);
PRINTF(2, 0) void buf_vprintf(Buf *buf, const char *format, va_list args);

/* Most significant byte first, so that bytes sort as the numbers do. */
static inline char *store_be32(char *to, uint32_t number)
{
    number = htobe32(number);
    return mempcpy(to, &number, sizeof number);
}

static inline char *store_be64(char *to, uint64_t number)
{
    number = htobe64(number);
    return mempcpy(to, &number, sizeof number);
}

static inline void buf_put_be32(Buf *buf, uint32_t number)
{
    store_be32(buf_push(buf, sizeof number), number);
}

static inline void buf_put_be64(Buf *buf, uint64_t number)
{
    store_be64(buf_push(buf, sizeof number), number);
}

static inline uint32_t load_be32(const void *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return be32toh(number);
}

static inline uint64_t load_be64(const void *bytes)
{
    uint64_t number;
    memcpy(&number, bytes, sizeof number);
    return be64toh(number);
}

/* For bytes that are mostly few, where a call would cost more than the comparison. */
static inline bool same_bytes(const char *a, const char *b, size_t n)
{
    if (n < 4)
        return n == 0 || (a[0] == b[0] && a[n / 2] == b[n / 2] && a[n - 1] == b[n - 1]);
    if (n <= 8)
        return load_be32(a) == load_be32(b) && load_be32(a + n - 4) == load_be32(b + n - 4);
    uint64_t difference = load_be64(a + n - 8) ^ load_be64(b + n - 8);
    for (size_t i = 0; i + 8 < n; i += 8)
        difference |= load_be64(a + i) ^ load_be64(b + i);
    return difference == 0;
}
