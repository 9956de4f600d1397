/* Tests of text that is mostly short, without a guess at its length. Sixteen bytes are read at a
 * time, so the text must have slack after it, as a Buf has. */
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "bytes/buf.h"

enum { SHORT_TEXT = 16 };

typedef unsigned char ShortText __attribute__((vector_size(SHORT_TEXT)));

typedef struct {
    uint64_t low, high;
} Words;

static inline ShortText short_load(const void *bytes)
{
    ShortText text;
    memcpy(&text, bytes, sizeof text);
    return text;
}

static inline Words words_of(ShortText text)
{
    Words words;
    memcpy(&words, &text, sizeof words);
    return (Words){le64toh(words.low), le64toh(words.high)};
}

/* Zeroes all but the first n bytes, of at most SHORT_TEXT. */
static inline Words first_bytes(ShortText text, size_t n)
{
    static const uint64_t ones[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    return words_of(text & short_load((const char *)ones + SHORT_TEXT - n));
}

static inline bool same_with_slack(const char *a, Str b)
{
    if (b.n > SHORT_TEXT)
        return same_bytes(a, b.s, b.n);
    Words differ = first_bytes(short_load(a) ^ short_load(b.s), b.n);
    return !(differ.low | differ.high);
}

/* A set of up to four bytes. With fewer, one stands several times. */
typedef struct {
    unsigned char byte[4];
} Stops;

static inline ShortText stops_at(Stops stops, const char *text)
{
    ShortText some = short_load(text);
    return (ShortText)((some == stops.byte[0]) | (some == stops.byte[1]) | (some == stops.byte[2]) |
                       (some == stops.byte[3]));
}

/* Which byte is the first that is set, or SHORT_TEXT. */
static inline size_t first_set(ShortText marks)
{
#ifdef __SSE2__
    return (size_t)__builtin_ctz((unsigned)_mm_movemask_epi8((__m128i)marks) | 1U << SHORT_TEXT);
#else
    Words words = words_of(marks);
    if (words.low)
        return (size_t)__builtin_ctzll(words.low) / 8;
    return words.high ? 8 + (size_t)__builtin_ctzll(words.high) / 8 : SHORT_TEXT;
#endif
}

/* How many bytes come before the first of those. */
static inline size_t span_before(Stops stops, Str text)
{
    for (size_t at = 0;; at += SHORT_TEXT) {
        size_t end = at + first_set(stops_at(stops, text.s + at));
        end = LESSER(end, text.n);
        if (end < at + SHORT_TEXT)
            return end;
    }
}
