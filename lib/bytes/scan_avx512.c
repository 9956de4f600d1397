/* The scanner for x86-64 processors with AVX-512 and its byte compression (VBMI2). */
#include "bytes/scan.h"

#ifdef __x86_64__
#include <immintrin.h>

typedef __m512i Vector;

static inline Vector load(const char *p)
{
    return _mm512_loadu_si512(p);
}

static inline uint64_t equal(Vector v, unsigned char c)
{
    return _mm512_cmpeq_epi8_mask(v, _mm512_set1_epi8((char)c));
}

static inline uint64_t from(Vector v, unsigned char c)
{
    return _mm512_cmpge_epu8_mask(v, _mm512_set1_epi8((char)c));
}

static inline uint64_t controls(Vector v)
{
    return _mm512_cmplt_epu8_mask(v, _mm512_set1_epi8(' '));
}

static inline void list_bits(uint32_t *out, uint64_t bits, uint32_t base)
{
    const __m512i counting = _mm512_set_epi64(
        0x3f3e3d3c3b3a3938, 0x3736353433323130, 0x2f2e2d2c2b2a2928, 0x2726252423222120,
        0x1f1e1d1c1b1a1918, 0x1716151413121110, 0x0f0e0d0c0b0a0908, 0x0706050403020100);
    /* Not the zeroing form, which on Zen 4 waits for the register's last value. */
    __m512i positions = _mm512_mask_compress_epi8(counting, bits, counting);
    int left = __builtin_popcountll(bits);
    do {
        __m512i sixteen = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(positions));
        _mm512_storeu_si512(out, _mm512_add_epi32(sixteen, _mm512_set1_epi32((int)base)));
        positions = _mm512_alignr_epi32(positions, positions, 4);
        out += 16;
    } while ((left -= 16) > 0);
}

#include "bytes/scan_loops.h"

const Scanner scan_avx512 = {"avx512", mark, list_stops, digest};
#endif
