/* A keyed hash in place of an identifier: the same within one key, and useless without it. */
#pragma once

#include <nettle/hmac.h>

#include "bytes/buf.h"

enum { MASKED_LENGTH = 32 };

typedef struct {
    struct hmac_sha256_ctx keyed;
} Mask;

/* The key is the file's bytes, less a line end. Threads may share the mask. */
void mask_open(Mask *mask, const char *key_file);

/* The first 128 bits of HMAC-SHA256, as 32 upper-case hex digits: the shape of the usual MD5. */
void put_masked(Buf *out, const Mask *mask, Str value);

/* The same for many values, and much faster. Each is replaced with its hash, which lies in the
 * room: n times MASKED_LENGTH bytes. */
void mask_all(const Mask *mask, Str *values, size_t n, char *room);

/* What tells a key from others, and gives nothing away: a fixed word, masked. */
void put_fingerprint(Buf *out, const char *key_file);
