#include "hive/built.h"

#include <unistd.h>

#include "hive/metastore.h"
#include "models/models.h"
#include "system/file.h"
#include "warehouse/lock.h"
#include "warehouse/partition.h"
#include "warehouse/settings.h"
#include "warehouse/sql_table.h"

static Names folders;
static Partitions partitions; /* one for each of those */

/* Definitions are read in the pipelines' folder, but statements run in the user's. */
static const char *enter(const char *folder)
{
    const char *before = getcwd(NULL, 0);
    if (!before || chdir(folder))
        die_errno("cannot enter %s", folder);
    return before;
}

static bool is_built(const Definition *table)
{
    return table && is_named_as_table(table) && is_folder(table->folder);
}

const SqlTable *built_table(const char *name)
{
    const char *here = enter(setting("PIPEHOUSE_PIPELINES"));
    const Definition *definition = table_if_known(str(name));
    const SqlTable *declared = declared_table(name);
    enter(here);
    if (!is_built(definition))
        return NULL;
    SqlTable *table = sql_table_of(definition);
    if (declared)
        table->columns = declared->columns;
    table->database = "default";
    table->location = compose("file:%s", definition->folder);
    table->storage.checked = false; /* a retired day has the columns of its time */
    return table;
}

void add_built_names(Names *names)
{
    const char *here = enter(setting("PIPEHOUSE_PIPELINES"));
    ARRAY_EACH (table, all_tables())
        if (is_built(*table))
            names_add_new(names, str((*table)->name));
    enter(here);
}

Slices built_slices(const SqlTable *table)
{
    const Definition *definition = table_named(str(table->name));
    Names keys = {0};
    Slices slices = {0};
    share_warehouse();
    list_keys(&keys, partition_of(definition, STR("")));
    for (size_t i = 0; i < keys.n; i++) {
        Partition *partition = partition_of(definition, str(keys.name[i]));
        *ARRAY_PUSH(&slices) = (Slice){partition->folder, place_fields(table, partition->place)};
        if (names_add_new(&folders, str(partition->folder)))
            *ARRAY_PUSH(&partitions) = partition;
    }
    names_free(&keys);
    return slices;
}

void require_intact_slice(const Slice *slice)
{
    partition_require_intact(partitions.item[names_find(&folders, str(slice->path))]);
}
