/* HMAC-SHA256 of a few short values at once, with the SHA instructions of x86. Each of those waits
 * for the one before, so one value alone leaves the processor mostly idle. nettle is the portable
 * twin. */
#pragma once

#include <nettle/hmac.h>

#include "bytes/str.h"

enum { HMAC_LANES = 4, LONGEST_IN_LANE = 55 }; /* with its padding, it fills one block */

/* Writes each hash as put_masked does, one after the other. False, with nothing done, if a value is
 * too long or the processor lacks the instructions. */
bool hmac_lanes(const struct hmac_sha256_ctx *keyed, const Str values[HMAC_LANES], char *hex);
