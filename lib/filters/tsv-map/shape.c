#include "shape.h"

#include <stdlib.h>

static void check_name(Str name)
{
    if (!name.n || !utf8_valid(name) || str_has(name, '\t') || str_has(name, '\n') ||
        str_has(name, '\r'))
        die_usage("a column's name is UTF-8 text without tabs or line ends, not \"%.*s\"",
                  SHOW(name));
}

static void append(Shape *shape, Str name, size_t origin)
{
    names_add(&shape->names, name);
    *ARRAY_PUSH(&shape->origins) = origin;
}

static void replace(Shape *shape, Shape next)
{
    names_free(&shape->names);
    ARRAY_FREE(&shape->origins);
    *shape = next;
}

static size_t place_of(Shape *shape, Str name)
{
    size_t place = names_find(&shape->names, name);
    if (place != NOT_FOUND)
        return place;
    if (!shape->reader->blank)
        die_usage("no column %.*s; there are: %s", SHOW(name), names_join(&shape->names, ", "));
    append(shape, name, 0); /* a blank table has any column, and no row to look at */
    return shape->names.n - 1;
}

void shape_open(Shape *shape, Reader *reader)
{
    *shape = (Shape){.reader = reader};
    for (size_t i = 0; i < reader->columns.n; i++)
        append(shape, str(reader->columns.name[i]), i);
}

size_t shape_origin(Shape *shape, Str name)
{
    size_t place = place_of(shape, name);
    return shape->origins.item[place];
}

void shape_set(Shape *shape, Str name, size_t origin)
{
    size_t place = names_find(&shape->names, name);
    if (place != NOT_FOUND) {
        shape->origins.item[place] = origin;
        return;
    }
    check_name(name);
    append(shape, name, origin);
}

void shape_rename(Shape *shape, const char *list)
{
    Str *names = allocate(shape->names.n + strlen(list), sizeof *names);
    for (Str rest = str(list), old, name; str_cut(&rest, ',', &old);) {
        str_cut(&old, '=', &name);
        if (!old.s)
            die_usage("--rename takes NEW=OLD,..., not \"%s\"", list);
        check_name(name);
        size_t place = place_of(shape, old);
        if (names[place].s)
            die_usage("--rename gives column %.*s two names; --keep can copy it", SHOW(old));
        names[place] = name;
    }
    for (size_t i = 0; i < shape->names.n; i++) {
        if (names[i].s) {
            free(shape->names.name[i]);
            shape->names.name[i] = str_copy(names[i]);
        }
    }
    free(names);
    names_reindex(&shape->names);
    if (names_repeat(&shape->names))
        die_usage("--rename would leave two columns named %s", names_repeat(&shape->names));
}

void shape_drop(Shape *shape, const char *list)
{
    Names dropped = {0};
    for (Str rest = str(list), name; str_cut(&rest, ',', &name);) {
        place_of(shape, name); /* refuses an unknown one */
        names_add(&dropped, name);
    }
    Shape next = {.reader = shape->reader};
    for (size_t i = 0; i < shape->names.n; i++)
        if (names_find(&dropped, str(shape->names.name[i])) == NOT_FOUND)
            append(&next, str(shape->names.name[i]), shape->origins.item[i]);
    replace(shape, next);
    names_free(&dropped);
}

void shape_keep(Shape *shape, const Names *items)
{
    Shape next = {.reader = shape->reader};
    for (size_t i = 0; i < items->n; i++) {
        Str old = str(items->name[i]), name;
        str_cut(&old, '=', &name);
        check_name(name);
        append(&next, name, shape_origin(shape, old.s ? old : name));
    }
    replace(shape, next);
}
