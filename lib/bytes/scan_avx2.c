/* The scanner for x86-64 processors with AVX2. */
#include "bytes/scan.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef struct {
    __m256i low, high;
} Vector;

static inline Vector load(const char *p)
{
    return (Vector){_mm256_loadu_si256((const void *)p),
                    _mm256_loadu_si256((const void *)(p + 32))};
}

static inline uint64_t top_bits(__m256i low, __m256i high)
{
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high)
                                                     << 32;
}

static inline uint64_t equal(Vector v, unsigned char c)
{
    __m256i each = _mm256_set1_epi8((char)c);
    return top_bits(_mm256_cmpeq_epi8(v.low, each), _mm256_cmpeq_epi8(v.high, each));
}

static inline uint64_t from(Vector v, unsigned char c)
{
    __m256i each = _mm256_set1_epi8((char)(c - 0x80));
    return top_bits(_mm256_subs_epu8(v.low, each), _mm256_subs_epu8(v.high, each));
}

static inline uint64_t controls(Vector v)
{
    __m256i each = _mm256_set1_epi8(0x80 - ' ');
    return ~top_bits(_mm256_adds_epu8(v.low, each), _mm256_adds_epu8(v.high, each));
}

/* Eight at a time, there or not, so that the loop's length is seldom a surprise. */
static inline void list_bits(uint32_t *out, uint64_t bits, uint32_t base)
{
    do {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, bits = _blsr_u64(bits))
            *out++ = base + (uint32_t)_tzcnt_u64(bits);
    } while (bits);
}

#include "bytes/scan_loops.h"

const Scanner scan_avx2 = {"avx2", mark, list_stops, digest};
#endif
