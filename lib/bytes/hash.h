/* The XXH3 of a key. */
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "bytes/str.h"

static inline uint64_t hash_str(Str text)
{
    return XXH3_64bits(text.s, text.n);
}
