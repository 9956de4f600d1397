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

/* As signed numbers, the bytes past ASCII are below a space too. */
static inline __m256i unusual_half(__m256i half)
{
    return _mm256_cmpgt_epi8(_mm256_set1_epi8(' '), half) |
           _mm256_cmpeq_epi8(half, _mm256_set1_epi8('\\'));
}

#define HAS_UNUSUAL
static inline uint64_t unusual(Vector v)
{
    return top_bits(unusual_half(v.low), unusual_half(v.high));
}

/* For each value of a byte, the positions of its set bits, as the bytes of a word. */
#define BIT(b, i) ((uint64_t)(((b) >> (i)) % 2) * (i) << 8 * __builtin_popcount((b) % (1 << (i))))
#define ONE(b) (BIT(b, 1) | BIT(b, 2) | BIT(b, 3) | BIT(b, 4) | BIT(b, 5) | BIT(b, 6) | BIT(b, 7))
#define FOUR(b) ONE(b), ONE((b) + 1), ONE((b) + 2), ONE((b) + 3)
#define SIXTEEN(b) FOUR(b), FOUR((b) + 4), FOUR((b) + 8), FOUR((b) + 12)
#define QUARTER(b) SIXTEEN(b), SIXTEEN((b) + 16), SIXTEEN((b) + 32), SIXTEEN((b) + 48)
static const uint64_t POSITIONS[256] = {QUARTER(0), QUARTER(64), QUARTER(128), QUARTER(192)};

/* The same steps for any few bits, and for any more, so there is only one branch to mispredict. */
static inline void list_bits(uint32_t *out, uint64_t bits, uint32_t base)
{
    if (__builtin_popcountll(bits) <= 8) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++, bits &= bits - 1)
            out[i] = base + (uint32_t)_tzcnt_u64(bits);
        return;
    }
    __m256i bases = _mm256_set1_epi32((int)base);
    __asm__("" : "+x"(bases)); /* or GCC makes each of its sums anew from the integer */
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++, bits >>= 8) {
        __m128i positions = _mm_loadl_epi64((const void *)&POSITIONS[(uint8_t)bits]);
        _mm256_storeu_si256((void *)out, _mm256_add_epi32(_mm256_cvtepu8_epi32(positions), bases));
        bases = _mm256_add_epi32(bases, _mm256_set1_epi32(8));
        out += __builtin_popcount((uint8_t)bits);
    }
}

#include "bytes/scan_loops.h"

const Scanner scan_avx2 = {"avx2", mark, list_stops, digest};
#endif
