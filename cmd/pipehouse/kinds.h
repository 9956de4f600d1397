/* The kinds of settings: what each accepts, and how it is then spelt. */
#pragma once

#include <stdbool.h>

/* The normal spelling, or else NULL, with what the kind takes in *wanted. A relative path starts
 * at the folder. An empty value fits every kind. */
const char *spell_setting(const char *kind, const char *value, const char *folder,
                          const char **wanted);

bool is_free_kind(const char *kind); /* any character may be in its values */

bool matches(const char *text, const char *pattern); /* an extended regular expression */
