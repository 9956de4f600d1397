/* Hive's regular expressions are Java's. This spells them for PCRE2 where the two differ. */
#pragma once

#include "bytes/buf.h"

/* Returns why PCRE2 cannot be given the pattern's meaning, or NULL. What is wrong in both is left
 * for PCRE2 to find. */
const char *put_java_pattern(Buf *out, Str pattern);
