#include "kinds.h"

#include <regex.h>
#include <stdlib.h>

#include "values/instant.h"
#include "warehouse/lasting_memory.h"
#include "warehouse/settings.h"

bool matches(const char *text, const char *pattern)
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB))
        die("out of memory");
    bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

static const char *spell_path(const char *value, const char *folder)
{
    if (str_starts(str(value), STR("~/")))
        value = compose("%s%s", setting("HOME"), value + 1);
    if (*value != '/' && strcmp(value, "-") != 0)
        value = compose("%s/%s", folder, value);
    Str path = str(value);
    while (path.n > 1 && path.s[path.n - 1] == '/')
        path.n--;
    return keep(path);
}

static const char *spell_paths(const char *value, const char *folder)
{
    const char *list = "";
    for (Str rest = str(value), path; str_cut(&rest, ':', &path);)
        if (path.n)
            list = compose("%s%s%s", list, *list ? ":" : "", spell_path(keep(path), folder));
    return list;
}

static const char *spell_day(const char *value, const char *folder)
{
    (void)folder;
    Instant midnight;
    if (instant_parse(str(value), &midnight, NULL))
        return NULL;
    Date date = day_date(instant_day(midnight));
    return compose("%d-%02d-%02d", date.year, date.month, date.day);
}

static const char *spell_hour(const char *value, const char *folder)
{
    (void)folder;
    return compose("%02ld", strtol(value, NULL, 10));
}

static const char *spell_percent(const char *value, const char *folder)
{
    (void)folder;
    return strchr(value, '%') ? value : compose("%s%%", value);
}

typedef struct {
    const char *name;
    const char *pattern, *wanted; /* NULL if it takes any text */
    const char *(*spell)(const char *value, const char *folder);
} Kind;

#define KEY "[0-9]{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12][0-9]|3[01]))?)?"
#define KEYS "([A-Za-z0-9_]+/)?" KEY "(\\.\\." KEY ")?"

static const Kind KINDS[] = {
    {"text", NULL, NULL, NULL},
    {"path", NULL, NULL, spell_path},
    {"paths", NULL, NULL, spell_paths},
    {"day", "^[1-9][0-9]{3}([0-9]{4}|-[0-9]{2}-[0-9]{2})$",
     "a day that exists, as 2018-05-03 or 20180503", spell_day},
    {"days", "^" KEYS "( *, *" KEYS ")*$",
     "days with commas between, as 2018-05-03,2018-05-07..2018-05-09", NULL},
    {"hour", "^([01]?[0-9]|2[0-3])$", "an hour from 0 to 23", spell_hour},
    {"count", "^[1-9][0-9]{0,8}$", "a whole number from 1", NULL},
    {"number", "^[0-9]{1,9}(\\.[0-9]+)?$", "a number", NULL},
    {"percent", "^[0-9]{1,3}(\\.[0-9]+)?%?$", "a percentage, such as 5%", spell_percent},
    {"size", "^[1-9][0-9]{0,12}(\\.[0-9]+)?([KMGTkmgt]i?)?B?$", "a size, such as 512M or 4G", NULL},
};

/* NULL for a list of choices. */
static const Kind *find_kind(const char *name)
{
    for (size_t i = 0; i < COUNT(KINDS); i++)
        if (strcmp(KINDS[i].name, name) == 0)
            return &KINDS[i];
    return NULL;
}

bool is_free_kind(const char *kind)
{
    return find_kind(kind) && !find_kind(kind)->pattern;
}

static const char *spell_choice(const char *choices, const char *value, const char **wanted)
{
    const char *list = "";
    for (Str rest = str(choices), choice; str_cut(&rest, '|', &choice);) {
        if (str_equal(choice, str(value)))
            return value;
        list = compose("%s%s%.*s", list, *list ? ", " : "", SHOW(choice));
    }
    *wanted = compose("one of %s", list);
    return NULL;
}

const char *spell_setting(const char *kind, const char *value, const char *folder,
                          const char **wanted)
{
    const Kind *known = find_kind(kind);
    if (!*value)
        return value;
    if (!known)
        return spell_choice(kind, value, wanted);
    *wanted = known->wanted;
    if (known->pattern && !matches(value, known->pattern))
        return NULL;
    return known->spell ? known->spell(value, folder) : value;
}
