/* The %XX escapes of URLs. */
#pragma once

#include "bytes/buf.h"

/* UTF-8 gives UTF-8, and nothing is lost: a % without two hex digits is itself, and if the result
 * would not be UTF-8, the escapes above %7F stay, in upper case. */
void put_url_decoded(Buf *out, Str text, bool plus_is_space);
