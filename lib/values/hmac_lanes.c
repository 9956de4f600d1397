#include "values/hmac_lanes.h"

#if defined __x86_64__ && __has_include(<sys/platform/x86.h>)

#include <immintrin.h>
#include <sys/platform/x86.h>

#include "values/mask.h"

#define WITH_SHA __attribute__((target("sha,sse4.1")))
#define EACH_LANE(lane) _Pragma("GCC unroll 4") for (size_t lane = 0; (lane) < HMAC_LANES; (lane)++)

typedef __m128i Quad; /* four words */

/* The constants of FIPS 180-4. */
static const uint32_t K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

/* Hashes each block after the key's own, and leaves the hash in its first half. */
static WITH_SHA void compress(const struct sha256_ctx *keyed, Quad blocks[HMAC_LANES][4])
{
    const int *s = (const int *)keyed->state;
    const Quad first_abef = _mm_set_epi32(s[0], s[1], s[4], s[5]);
    const Quad first_cdgh = _mm_set_epi32(s[2], s[3], s[6], s[7]);
    Quad abef[HMAC_LANES], cdgh[HMAC_LANES];
    EACH_LANE (lane)
        abef[lane] = first_abef, cdgh[lane] = first_cdgh;
#pragma GCC unroll 16
    for (size_t t = 0; t < 16; t++) {
        EACH_LANE (lane) {
            Quad *w = blocks[lane];
            if (t >= 4) {
                Quad sum = _mm_add_epi32(_mm_sha256msg1_epu32(w[t % 4], w[(t - 3) % 4]),
                                         _mm_alignr_epi8(w[(t - 1) % 4], w[(t - 2) % 4], 4));
                w[t % 4] = _mm_sha256msg2_epu32(sum, w[(t - 1) % 4]);
            }
            Quad words = _mm_add_epi32(w[t % 4], _mm_loadu_si128((const Quad *)K + t));
            cdgh[lane] = _mm_sha256rnds2_epu32(cdgh[lane], abef[lane], words);
            abef[lane] = _mm_sha256rnds2_epu32(abef[lane], cdgh[lane], _mm_srli_si128(words, 8));
        }
    }
    EACH_LANE (lane) {
        Quad one = _mm_add_epi32(abef[lane], first_abef),
             two = _mm_add_epi32(cdgh[lane], first_cdgh);
        blocks[lane][0] = _mm_shuffle_epi32(_mm_unpackhi_epi64(two, one), 0x1b); /* reversed */
        blocks[lane][1] = _mm_shuffle_epi32(_mm_unpacklo_epi64(two, one), 0x1b);
    }
}

static int bits_with_key(size_t bytes)
{
    return (int)(8 * (SHA256_BLOCK_SIZE + bytes));
}

static WITH_SHA void store_hex(char *to, Quad bytes)
{
    const Quad digits = _mm_loadu_si128((const void *)"0123456789ABCDEF"), low = _mm_set1_epi8(15);
    Quad first = _mm_shuffle_epi8(digits, _mm_srli_epi16(bytes, 4) & low);
    Quad second = _mm_shuffle_epi8(digits, bytes & low);
    _mm_storeu_si128((void *)to, _mm_unpacklo_epi8(first, second));
    _mm_storeu_si128((Quad *)(void *)to + 1, _mm_unpackhi_epi8(first, second));
}

static WITH_SHA void hash(const struct hmac_sha256_ctx *keyed, const Str *values, char *hex)
{
    const Quad big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    Quad blocks[HMAC_LANES][4] = {0};
    EACH_LANE (lane)
        *(char *)mempcpy(blocks[lane], values[lane].s, values[lane].n) = '\x80';
    EACH_LANE (lane) {
        for (size_t i = 0; i < 4; i++)
            blocks[lane][i] = _mm_shuffle_epi8(blocks[lane][i], big_endian);
        blocks[lane][3] = _mm_insert_epi32(blocks[lane][3], bits_with_key(values[lane].n), 3);
    }
    compress(&keyed->inner, blocks);
    EACH_LANE (lane) {
        blocks[lane][2] = _mm_setr_epi32(INT32_MIN, 0, 0, 0);
        blocks[lane][3] = _mm_setr_epi32(0, 0, 0, bits_with_key(SHA256_DIGEST_SIZE));
    }
    compress(&keyed->outer, blocks);
    EACH_LANE (lane)
        store_hex(hex + lane * MASKED_LENGTH, _mm_shuffle_epi8(blocks[lane][0], big_endian));
}

bool hmac_lanes(const struct hmac_sha256_ctx *keyed, const Str values[HMAC_LANES], char *hex)
{
    bool can = CPU_FEATURE_ACTIVE(SHA);
    EACH_LANE (lane)
        can &= values[lane].n <= LONGEST_IN_LANE;
    if (can)
        hash(keyed, values, hex);
    return can;
}

#else

bool hmac_lanes(const struct hmac_sha256_ctx *keyed, const Str values[HMAC_LANES], char *hex)
{
    (void)keyed, (void)values, (void)hex;
    return false;
}

#endif
