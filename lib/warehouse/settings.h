/* The settings of pipehouse.conf(5), which pipehouse(1) has put in the environment. */
#pragma once

#include <stdbool.h>

const char *setting(const char *name); /* "" if it is not set */
bool setting_is(const char *name, const char *value);

/* True if a setting that holds words, with spaces between them, has this one. */
bool setting_lists(const char *name, const char *word);

/* Where a key lies against the days FROM to TO: below 0, 0 or above. A month or year that has one
 * of them is 0, and so is the empty key. If no days are set, every other key is above. */
int key_against_range(const char *key);

static inline bool is_asked_for(const char *key)
{
    return key_against_range(key) == 0;
}
