#include "bytes/digest.h"

#include "bytes/fail.h"
#include "bytes/hash.h"
#include "bytes/scan.h"

Digest *digest_new(void)
{
    XXH3_state_t *state = XXH3_createState();
    if (!state)
        die("out of memory");
    XXH3_64bits_reset(state);
    return (Digest *)state;
}

void digest_add(Digest *digest, Str bytes)
{
    scanner()->digest(digest, bytes);
}

uint64_t digest_end(Digest *digest)
{
    uint64_t hash = XXH3_64bits_digest((XXH3_state_t *)digest);
    XXH3_freeState((XXH3_state_t *)digest);
    return hash;
}
