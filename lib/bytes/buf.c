#include "bytes/buf.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "bytes/digits.h"

/* Large buffers are mapped apart: they grow without copying, and go back to the system when freed.
 * Huge pages spare a hash probe its page walk, but are given only where the unused rest of the
 * last one is a small share: a shuffle has many buffers. */
enum { LARGE = 512 << 10, WORTH_HUGE_PAGES = 4 * HUGE_PAGE };

static bool is_mapped(size_t capacity)
{
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
    return false; /* sanitizers watch the heap, and report false leaks and races in mapped memory */
#endif
    return capacity >= LARGE;
}

static char *map_larger(Buf *buf, size_t capacity)
{
    bool was_mapped = is_mapped(buf->capacity);
    char *bytes = was_mapped ? mremap(buf->s, buf->capacity, capacity, MREMAP_MAYMOVE)
                             : mmap(NULL, capacity, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (bytes == MAP_FAILED)
        die("out of memory");
    if (capacity >= WORTH_HUGE_PAGES)
        madvise(bytes, capacity, MADV_HUGEPAGE);
    if (!was_mapped && buf->s) {
        memcpy(bytes, buf->s, LESSER(buf->n, buf->capacity));
        free(buf->s);
    }
    return bytes;
}

void buf_grow(Buf *buf, size_t more)
{
    size_t capacity = GREATER(2 * buf->capacity, buf->n + more + BUF_SLACK);
    if (is_mapped(capacity)) {
        capacity = (capacity + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
        buf->s = map_larger(buf, capacity);
    } else {
        buf->s = reallocate(buf->s, capacity, 1);
    }
    buf->capacity = capacity;
}

void buf_use_huge_pages(Buf *buf)
{
    if (buf->capacity < WORTH_HUGE_PAGES)
        buf_grow(buf, WORTH_HUGE_PAGES);
}

void buf_free(Buf *buf)
{
    if (is_mapped(buf->capacity))
        munmap(buf->s, buf->capacity);
    else
        free(buf->s);
    *buf = (Buf){0};
}

size_t buf_footprint(const Buf *buf)
{
    if (buf->capacity >= WORTH_HUGE_PAGES)
        return (buf->n / HUGE_PAGE + 1) * HUGE_PAGE;
    return is_mapped(buf->capacity) ? buf->n : buf->capacity;
}

void buf_put_number(Buf *buf, uint64_t number)
{
    enum { EIGHT_DIGITS = 100000000 };
    if (number >= EIGHT_DIGITS) {
        buf_put_number(buf, number / EIGHT_DIGITS);
        put_eight_digits(buf_push(buf, 8), number % EIGHT_DIGITS);
        return;
    }
    char *text = buf_room(buf, 8);
    buf->n += put_few_digits(text, number);
}

void buf_vprintf(Buf *buf, const char *format, va_list args)
{
    for (size_t room = 64;;) {
        va_list copy;
        va_copy(copy, args);
        int length = vsnprintf(buf_room(buf, room), room, format, copy);
        va_end(copy);
        if (length < 0)
            die_errno("cannot format text");
        if ((size_t)length < room) {
            buf->n += (size_t)length;
            return;
        }
        room = (size_t)length + 1;
    }
}

void buf_printf(Buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}
