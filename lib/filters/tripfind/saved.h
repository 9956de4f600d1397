/* Numbers and spots in few bytes, for a state that waits in memory until its user's turn. */
#pragma once

#include "track/spot.h"

/* Seven bits to a byte, the lowest first. The lowest of all is the sign. */
static inline void save_number(Buf *saved, int64_t number)
{
    enum { MOST_BYTES = 10 };
    uint64_t bits = number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1;
    char *next = buf_room(saved, MOST_BYTES);
    for (; bits >= 128; bits >>= 7)
        *next++ = (char)(bits | 128);
    *next++ = (char)bits;
    saved->n = (size_t)(next - saved->s);
}

static inline int64_t restore_number(const char **at)
{
    uint64_t bits = 0;
    uint8_t byte = 128;
    for (int shift = 0; byte & 128; shift += 7) {
        byte = (uint8_t) * (*at)++;
        bits |= (uint64_t)(byte & 127) << shift;
    }
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

static inline void save_spot(Buf *saved, Grid grid, Zone county)
{
    store_be32(store_be64(buf_push(saved, sizeof grid + sizeof county), grid), county);
}

static inline Spot restore_spot(const char **at)
{
    Spot spot = spot_at(load_be64(*at), load_be32(*at + sizeof(Grid)));
    *at += sizeof(Grid) + sizeof(Zone);
    return spot;
}
