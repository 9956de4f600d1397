/* Items of one type that grow as a Buf does, and have its slack after them. A zeroed array is
 * empty; setting n to 0 reuses it. Growing may move the items.
 *
 *     typedef ARRAY(Stay) StayList;
 *     *ARRAY_PUSH(&stays) = stay;
 *     ARRAY_EACH (stay, &stays)
 *         ...
 *
 * The macros take a pointer to the array, and may evaluate it more than once. */
#pragma once

#include "bytes/buf.h"

#define ARRAY(type)                     \
    struct {                            \
        type *item;                     \
        size_t n;                       \
        size_t capacity; /* in bytes */ \
    }

#define ARRAY_ITEM_SIZE(array) sizeof(__typeof__(*(array)->item))

/* The same memory, seen as bytes. */
#define ARRAY_BUF(array) \
    ((Buf){(char *)(array)->item, (array)->n * ARRAY_ITEM_SIZE(array), (array)->capacity})

/* Where the next `more` items go. The caller adds to n what it wrote. */
#define ARRAY_ROOM(array, more)                                                           \
    ((array)->item =                                                                      \
         array_room(ARRAY_BUF(array), (more)*ARRAY_ITEM_SIZE(array), &(array)->capacity), \
     (array)->item + (array)->n)

/* Adds an item for the caller to fill. */
#define ARRAY_PUSH(array) ((void)ARRAY_ROOM(array, 1), (array)->item + (array)->n++)

#define ARRAY_LAST(array) ((array)->n ? (array)->item + (array)->n - 1 : NULL)

#define ARRAY_EACH(each, array)                            \
    for (__typeof__(*(array)->item) *each = (array)->item; \
         (array)->n && each != (array)->item + (array)->n; each++)

/* Removes items from the front. */
#define ARRAY_DROP(array, count) \
    array_drop((array)->item, &(array)->n, count, ARRAY_ITEM_SIZE(array))

#define ARRAY_FREE(array) \
    (buf_free(&ARRAY_BUF(array)), (array)->item = NULL, (array)->n = (array)->capacity = 0)

static inline void *array_room(Buf bytes, size_t more, size_t *capacity)
{
    if (__builtin_expect(bytes.n + more + BUF_SLACK <= bytes.capacity, 1))
        return bytes.s;
    Buf grown = bytes;
    buf_grow(&grown, more);
    *capacity = grown.capacity;
    return grown.s;
}

static inline void array_drop(void *items, size_t *n, size_t count, size_t size)
{
    *n -= count;
    if (count)
        memmove(items, (char *)items + count * size, *n * size);
}
