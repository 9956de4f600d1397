#include "bytes/names.h"

#include <ctype.h>
#include <stdlib.h>

#include "bytes/buf.h"

enum { FEW = 16 };

/* Takes the next byte that tells names apart, in lower case; -1 after the last. */
static int take_letter(Str *name)
{
    while (name->n && (name->s[0] == ' ' || name->s[0] == '-' || name->s[0] == '_'))
        *name = str_after(*name, 1);
    if (name->n == 0)
        return -1;
    *name = str_after(*name, 1);
    return tolower((unsigned char)name->s[-1]);
}

static bool is_alike(Str a, Str b)
{
    for (int letter; (letter = take_letter(&a)) == take_letter(&b);)
        if (letter < 0)
            return true;
    return false;
}

/* The slot of the first name that matches, or else the empty one where it belongs. Names that are
 * alike have one hash, so that one index serves both kinds of search. */
static uint32_t *probe(const Names *names, Str name, bool (*matches)(Str, Str))
{
    uint64_t hash = 0;
    Str rest = name;
    for (int letter; (letter = take_letter(&rest)) >= 0;)
        hash = (hash + (uint64_t)letter) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 32;; i++) {
        uint32_t *slot = &names->slots[i & names->mask];
        if (!*slot || matches(str(names->name[*slot - 1]), name))
            return slot;
    }
}

static void index_name(Names *names, size_t place)
{
    uint32_t *slot = probe(names, str(names->name[place]), str_equal);
    if (!*slot)
        *slot = (uint32_t)place + 1;
}

void names_reindex(Names *names)
{
    if (names->n <= FEW && !names->slots)
        return;
    while (names->mask < 2 * names->n)
        names->mask = 2 * names->mask + 1;
    free(names->slots);
    names->slots = allocate(names->mask + 1, sizeof *names->slots);
    for (size_t i = 0; i < names->n; i++)
        index_name(names, i);
}

void names_add(Names *names, Str name)
{
    if ((names->n & (names->n - 1)) == 0)
        names->name = reallocate(names->name, 2 * names->n, sizeof *names->name);
    names->name[names->n++] = str_copy(name);
    if (names->mask < 2 * names->n)
        names_reindex(names);
    else
        index_name(names, names->n - 1);
}

bool names_add_new(Names *names, Str name)
{
    bool is_new = names_find(names, name) == NOT_FOUND;
    if (is_new)
        names_add(names, name);
    return is_new;
}

void names_split(Names *names, const char *list, char separator)
{
    for (Str rest = str(list), name; str_cut(&rest, separator, &name);)
        names_add(names, name);
}

static size_t find(const Names *names, Str name, bool (*matches)(Str, Str))
{
    if (names->slots) {
        uint32_t slot = *probe(names, name, matches);
        return slot ? slot - 1 : NOT_FOUND;
    }
    for (size_t i = 0; i < names->n; i++)
        if (matches(str(names->name[i]), name))
            return i;
    return NOT_FOUND;
}

size_t names_find(const Names *names, Str name)
{
    return find(names, name, str_equal);
}

size_t names_find_alike(const Names *names, Str name)
{
    size_t same = names_find(names, name);
    return same != NOT_FOUND ? same : find(names, name, is_alike);
}

const char *names_repeat(const Names *names)
{
    for (size_t i = 0; i < names->n; i++)
        if (names_find(names, str(names->name[i])) != i)
            return names->name[i];
    return NULL;
}

char *names_join(const Names *names, const char *separator)
{
    Buf text = {0};
    for (size_t i = 0; i < names->n; i++)
        buf_printf(&text, "%s%s", i ? separator : "", names->name[i]);
    char *joined = str_copy(buf_str(&text));
    buf_free(&text);
    return joined;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void names_sort(Names *names)
{
    if (names->n)
        qsort(names->name, names->n, sizeof *names->name, compare_names);
    names_reindex(names);
}

bool names_equal(const Names *a, const Names *b)
{
    for (size_t i = 0; a->n == b->n && i < a->n; i++)
        if (strcmp(a->name[i], b->name[i]) != 0)
            return false;
    return a->n == b->n;
}

void names_free(Names *names)
{
    for (size_t i = 0; i < names->n; i++)
        free(names->name[i]);
    free(names->name);
    free(names->slots);
    *names = (Names){0};
}
