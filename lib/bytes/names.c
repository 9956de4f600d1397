#include "bytes/names.h"

#include <stdlib.h>

#include "bytes/buf.h"

void names_add(Names *names, Str name)
{
    if ((names->n & (names->n - 1)) == 0)
        names->name = reallocate(names->name, 2 * names->n, sizeof *names->name);
    names->name[names->n++] = str_copy(name);
}

void names_split(Names *names, const char *list, char separator)
{
    for (Str rest = str(list), name; str_cut(&rest, separator, &name);)
        names_add(names, name);
}

size_t names_find(const Names *names, Str name)
{
    for (size_t i = 0; i < names->n; i++)
        if (str_equal(str(names->name[i]), name))
            return i;
    return NOT_FOUND;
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
    *names = (Names){0};
}
