/* The XXH3 of bytes that come in pieces, as `xxhsum -H3` gives it. */
#pragma once

#include "bytes/str.h"

typedef struct Digest Digest;

Digest *digest_new(void);
void digest_add(Digest *digest, Str bytes);
uint64_t digest_end(Digest *digest); /* frees it */
