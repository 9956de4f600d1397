/* The scanner for 64-bit Arm processors, which all have NEON. */
#include "bytes/scan.h"

#ifdef __AARCH64EL__
#include <arm_neon.h>

/* The bytes are dealt out in turn: byte 4 * i + k is lane i of val[k]. */
typedef uint8x16x4_t Vector;

static inline Vector load(const char *p)
{
    return vld4q_u8((const uint8_t *)p);
}

/* NEON cannot gather a bit from each lane. So the four results of a lane are shifted into both
 * halves of its byte, and each pair of bytes is narrowed to the two halves in its middle. */
static inline uint64_t bits_of(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
    uint8x16_t four = vsriq_n_u8(vsriq_n_u8(d, c, 1), vsriq_n_u8(b, a, 1), 2);
    uint8x16_t twice = vsriq_n_u8(four, four, 4);
    return vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(vreinterpretq_u16_u8(twice), 4)), 0);
}

static inline uint64_t equal(Vector v, unsigned char c)
{
    uint8x16_t each = vdupq_n_u8(c);
    return bits_of(vceqq_u8(v.val[0], each), vceqq_u8(v.val[1], each), vceqq_u8(v.val[2], each),
                   vceqq_u8(v.val[3], each));
}

static inline uint64_t from(Vector v, unsigned char c)
{
    uint8x16_t each = vdupq_n_u8(c);
    return bits_of(vcgeq_u8(v.val[0], each), vcgeq_u8(v.val[1], each), vcgeq_u8(v.val[2], each),
                   vcgeq_u8(v.val[3], each));
}

static inline uint64_t controls(Vector v)
{
    return ~from(v, ' ');
}

static inline void list_bits(uint32_t *out, uint64_t bits, uint32_t base)
{
    for (; bits; bits &= bits - 1)
        *out++ = base + (uint32_t)__builtin_ctzll(bits);
}

#include "bytes/scan_loops.h"

const Scanner scan_neon = {"neon", mark, list_stops, digest};
#endif
