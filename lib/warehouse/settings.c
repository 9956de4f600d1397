#include "warehouse/settings.h"

#include <stdlib.h>

#include "warehouse/key.h"

const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

bool setting_is(const char *name, const char *value)
{
    return strcmp(setting(name), value) == 0;
}

bool setting_lists(const char *name, const char *word)
{
    for (Str rest = str(setting(name)), listed; str_cut(&rest, ' ', &listed);)
        if (str_equal(listed, str(word)))
            return true;
    return false;
}

int key_against_range(const char *key)
{
    static const char *from, *to;
    if (!from) {
        from = setting("FROM");
        to = setting("TO");
    }
    size_t n = LESSER(strlen(key), DAY_KEY);
    if (strncmp(key, from, n) < 0)
        return -1;
    return strncmp(key, to, n) > 0;
}
