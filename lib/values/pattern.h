/* Perl-compatible patterns over UTF-8, compiled to machine code by PCRE2. */
#pragma once

#include "bytes/str.h"

typedef struct Pattern Pattern;

/* For use by that many threads, until exit. A pattern that does not compile is misuse. */
Pattern *pattern_compile(const char *text, size_t threads);

bool pattern_has_group(const Pattern *pattern);

typedef struct {
    bool found;
    Str group; /* the first, within the value; its s is NULL if it took no part */
} Match;

/* The value must be valid UTF-8, as the reader's are. Returns NULL, or why the search was given
 * up. */
const char *pattern_search(const Pattern *pattern, size_t worker, Str value, Match *match);
