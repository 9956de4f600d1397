/* Perl-compatible patterns over UTF-8, compiled to machine code by PCRE2. */
#pragma once

#include "bytes/str.h"

typedef struct Pattern Pattern;

/* For use by that many threads, until exit. A pattern that does not compile is misuse. */
Pattern *pattern_compile(const char *text, size_t threads);

/* The same, but gives NULL, a message that the caller owns, and the byte that it is about. */
Pattern *pattern_try(Str text, size_t threads, char **error, size_t *offset);

void pattern_free(Pattern *pattern); /* NULL, or one for a single thread */

size_t pattern_groups(const Pattern *pattern);
bool pattern_knows_script(Str name); /* such as Han or Latin */

typedef struct {
    bool found;
    Str group; /* the first, within the value; its s is NULL if it took no part */
} Match;

/* The value must be valid UTF-8, as the reader's are. Returns NULL, or why the search was given
 * up. */
const char *pattern_search_from(const Pattern *pattern, size_t worker, Str value, size_t offset,
                                Match *match);

/* A simple pattern is ^TEXT([CLASS]+). For one, changes each value to its group, lists those that
 * have no match, and returns their number. The values have slack; one with a backslash first is
 * NULL. */
bool pattern_is_simple(const Pattern *pattern);
size_t pattern_capture_all(const Pattern *pattern, Str *values, size_t n, uint32_t *unmatched);

/* A group of the match that the worker has just found with pattern_search_from; 0 is the whole of
 * it. Its s is NULL if it took no part. */
Str pattern_group(const Pattern *pattern, size_t worker, Str value, size_t group);
