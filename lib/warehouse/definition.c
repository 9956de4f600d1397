#include "warehouse/definition.h"

#include <glob.h>

#include "groups/table.h"
#include "system/file.h"
#include "warehouse/key.h"
#include "warehouse/settings.h"

static Table by_name;
static Definitions all;

static uint64_t schema_hash(const Schema *schema)
{
    Buf text = {0};
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++)
        buf_printf(&text, "%s %s %u %s\n", c->name, c->type_text, c->rules, c->path ? c->path : "");
    if (schema->revises)
        buf_printf(&text, "@revises %s\n", schema->revises);
    uint64_t hash = hash_str(buf_str(&text));
    buf_free(&text);
    return hash;
}

static void add_table(const char *path)
{
    Str name = str(path), subject;
    str_cut(&name, '/', &subject);
    name.n -= strlen(".schema");
    if (str_equal(subject, STR("feeds"))) /* the adapters' own files */
        return;

    Definition *table = keep_zeroed(sizeof *table);
    *table = (Definition){.name = keep(name),
                          .subject = keep(subject),
                          .schema_path = keep(str(path)),
                          .index = all.n};
    *ARRAY_PUSH(&all) = table;
    const Record *other = table_add(&by_name, hash_str(name), 0, name, BYTES(table));
    if (other)
        die_usage("%s:1: the table %s is also defined by %s", path, table->name,
                  (*RECORD_VALUE(Definition *const, other))->schema_path);
}

static void find_schemas(void)
{
    glob_t found;
    if (all.n || glob("*/???*.schema", 0, NULL, &found))
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_table(found.gl_pathv[i]);
    globfree(&found);
}

static void read_definition(Definition *table)
{
    schema_read(&table->schema, table->schema_path);
    table->header = names_join(&table->schema.names, "\t");
    table->hash = schema_hash(&table->schema);
    table->key_length = key_length(&table->schema.partition);
    table->raw = str_starts(str(table->name), STR("ods_"));
    if (table->schema.encoding && !table->raw)
        die_usage("%s:1: only a raw table has an @encoding", table->schema_path);
    table->figures = str_starts(str(table->name), STR("ads_")) && !table->schema.people;
    const char *adapter = compose("feeds/%s.sh", table->name);
    table->adapter = table->raw && path_exists(adapter) ? adapter : NULL;
    if (table->raw)
        table->folder = compose("%s/%s", setting("ODS"), table->name);
    else
        table->folder = compose("%s/%.3s/%s", setting("WAREHOUSE"), table->name, table->name);
}

const Definition *table_if_known(Str name)
{
    find_schemas();
    const Record *record = table_find(&by_name, hash_str(name), name);
    if (!record)
        return NULL;
    Definition *table = *RECORD_VALUE(Definition *const, record);
    if (!table->folder)
        read_definition(table);
    return table;
}

const Definition *table_named(Str name)
{
    const Definition *table = table_if_known(name);
    if (!table)
        die_usage("there is no table %.*s", SHOW(name));
    return table;
}

const Definitions *all_tables(void)
{
    find_schemas();
    ARRAY_EACH (table, &all)
        if (!(*table)->folder)
            table_named(str((*table)->name));
    return &all;
}
