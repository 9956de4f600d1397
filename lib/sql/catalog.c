#include "sql/catalog.h"

#include <stdlib.h>
#include <strings.h>

#include "rows/folders.h"
#include "system/file.h"

static void add_slices(Slices *slices, const SqlTable *table, const char *folder, size_t level)
{
    const TableColumn *keys = key_columns(table);
    if (level == table->keys) {
        Slice slice = {.path = folder};
        for (size_t i = 0; i < table->keys; i++)
            names_add(&slice.fields, str(partition_field(format("%s/", folder), keys[i].name)));
        *ARRAY_PUSH(slices) = slice;
        return;
    }
    Names entries = {0};
    list_folder(&entries, folder);
    char *prefix = format("%s=", keys[level].name);
    for (size_t i = 0; i < entries.n; i++) {
        char *path = format("%s/%s", folder, entries.name[i]);
        if (*entries.name[i] == '.' || *entries.name[i] == '_' || !is_folder(path))
            continue;
        if (!str_starts(str(entries.name[i]), str(prefix)))
            die("%s: the partitions of %s are folders named %sVALUE", path, table->name, prefix);
        add_slices(slices, table, path, level + 1);
    }
    free(prefix);
    names_free(&entries);
}

Slices slices_below(const SqlTable *table, const char *folder)
{
    Slices slices = {0};
    add_slices(&slices, table, folder, 0);
    return slices;
}

const char *property_value(const Properties *properties, const char *name)
{
    const char *value = NULL;
    ARRAY_EACH (property, properties)
        if (strcasecmp(property->name, name) == 0)
            value = property->value;
    return value;
}

size_t find_column(const SqlTable *table, const char *name)
{
    for (size_t i = 0; i < table->columns.n; i++)
        if (strcasecmp(table->columns.item[i].name, name) == 0)
            return i;
    return NOT_FOUND;
}
