/* The scanner for any processor: eight bytes at a time, in ordinary integers. */
#include "bytes/scan.h"

typedef struct {
    uint64_t word[8];
} Vector;

static const uint64_t EACH = 0x0101010101010101, LOW = 0x7f7f7f7f7f7f7f7f;

static inline Vector load(const char *p)
{
    Vector v;
    memcpy(&v, p, sizeof v);
    for (int i = 0; i < 8; i++)
        v.word[i] = le64toh(v.word[i]);
    return v;
}

static inline uint64_t top_bits(uint64_t word)
{
    return (word & ~LOW) * 0x0002040810204081 >> 56;
}

static inline uint64_t equal(Vector v, unsigned char c)
{
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++) {
        uint64_t difference = v.word[i] ^ EACH * c;
        bits |= top_bits(~(((difference & LOW) + LOW) | difference)) << 8 * i;
    }
    return bits;
}

static inline uint64_t from(Vector v, unsigned char c)
{
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= top_bits(v.word[i] & ((v.word[i] & LOW) + EACH * (0x100U - c))) << 8 * i;
    return bits;
}

static inline uint64_t controls(Vector v)
{
    uint64_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= top_bits(~(v.word[i] | ((v.word[i] & LOW) + EACH * (0x80 - ' ')))) << 8 * i;
    return bits;
}

static inline void list_bits(uint32_t *out, uint64_t bits, uint32_t base)
{
    for (; bits; bits &= bits - 1)
        *out++ = base + (uint32_t)__builtin_ctzll(bits);
}

#include "bytes/scan_loops.h"

const Scanner scan_portable = {"portable", mark, list_stops, digest};
