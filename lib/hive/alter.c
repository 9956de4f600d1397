/* Changing a table's partitions, columns and properties. */
#include <strings.h>

#include "hive/paths.h"
#include "hive/statements.h"
#include "rows/field.h"
#include "rows/folders.h"
#include "system/file.h"

static HiveTable *altered_table(const Call *call)
{
    return named_table(call, call->statement->name, TO_WRITE);
}

/* ---- Partitions. */

void add_partitions(const Call *call)
{
    HiveTable *table = altered_table(call);
    ARRAY_EACH (spec, &call->statement->partitions) {
        const char *place = whole_place(call, &table->sql, spec);
        if (has_partition(table, place) && call->statement->if_possible)
            continue;
        if (has_partition(table, place))
            refuse(call, call->statement->name.source, "%s already has the partition %s",
                   table->sql.name, place);
        set_partition(table, place, spec->location);
        if (is_changeable(partition_folder(table, place)))
            make_parents(compose("%s/", partition_folder(table, place)));
    }
    table_save(table);
}

/* Without any PARTITION clause, all of them. */
static Names named_places(const Call *call, const HiveTable *table)
{
    Names all = stored_places(table), named = {0};
    ARRAY_EACH (spec, &call->statement->partitions)
        for (size_t i = 0; i < all.n; i++)
            if (place_matches(call, &table->sql, all.name[i], spec))
                names_add_new(&named, str(all.name[i]));
    return call->statement->partitions.n ? named : all;
}

void drop_partitions(const Call *call)
{
    HiveTable *table = altered_table(call);
    ARRAY_EACH (spec, &call->statement->partitions)
        ARRAY_EACH (pair, &spec->keys)
            if (!pair->comparison)
                refuse(call, call->statement->name.source, "%s needs a value", pair->key);
    Names places = named_places(call, table);
    for (size_t i = 0; i < places.n; i++) {
        remove_files(table, partition_folder(table, places.name[i]));
        set_partition(table, places.name[i], DROPPED);
    }
    table_save(table);
}

const char *existing_place(const Call *call, const HiveTable *table)
{
    const char *place = whole_place(call, &table->sql, call->statement->partitions.item);
    if (!has_partition(table, place))
        refuse(call, call->statement->name.source, "%s has no partition %s", table->sql.name,
               place);
    return place;
}

void rename_partition(const Call *call)
{
    HiveTable *table = altered_table(call);
    const char *old = existing_place(call, table), *folder = partition_folder(table, old);
    const char *place = whole_place(call, &table->sql, ARRAY_LAST(&call->statement->partitions));
    if (has_partition(table, place))
        refuse(call, call->statement->name.source, "%s already has the partition %s",
               table->sql.name, place);
    const char *location = table->locations.item[names_find(&table->places, str(old))];
    if (location || table->sql.external) {
        set_partition(table, place, location ? location : old);
    } else {
        set_partition(table, place, NULL);
        move_folder(folder, partition_folder(table, place));
    }
    set_partition(table, old, DROPPED);
    table_save(table);
}

/* A folder may spell its values otherwise than we do, as hour=09 does for an INT. */
static void find_partitions(HiveTable *table, const char *below, const char *place, size_t level)
{
    if (level == table->sql.keys) {
        if (!has_partition(table, place))
            set_partition(table, place, strcmp(below + 1, place) ? below + 1 : NULL);
        return;
    }
    const TableColumn *key = &key_columns(&table->sql)[level];
    Names names = {0};
    list_folder(&names, compose("%s%s", table->folder, below));
    for (size_t i = 0; i < names.n; i++) {
        const char *path = compose("%s%s/%s", table->folder, below, names.name[i]);
        Names keys = {0};
        if (!is_folder(path) || *names.name[i] == '.' || *names.name[i] == '_')
            continue;
        add_partition_keys(&keys, compose("%s/", names.name[i]));
        if (!keys.n || strcasecmp(keys.name[0], key->name) != 0) {
            warning("warning: skipped %s, which is not named %s=VALUE", path, key->name);
            continue;
        }
        Str text = str(partition_field(compose("%s/", names.name[i]), keys.name[0]));
        Str field = key_field(key, text);
        if (is_null(field) && !is_null_or_empty(text))
            warning("warning: skipped %s, whose value is not a %s", path, spell_type(key->type));
        else
            find_partitions(table, path + strlen(table->folder),
                            place_below(place, key->name, field), level + 1);
    }
    names_free(&names);
}

void repair_table(const Call *call)
{
    HiveTable *table = altered_table(call);
    if (!table->sql.keys)
        return;
    Names places = stored_places(table);
    for (size_t i = 0; call->statement->drops_missing && i < places.n; i++)
        if (!path_exists(partition_folder(table, places.name[i])))
            set_partition(table, places.name[i], DROPPED);
    if (call->statement->adds_found)
        find_partitions(table, "", "", 0);
    table_save(table);
}

void truncate_table(const Call *call)
{
    HiveTable *table = altered_table(call);
    if (!owns_files(&table->sql))
        refuse(call, call->statement->name.source, "%s is external, so it cannot be truncated",
               table->sql.name);
    Names places = named_places(call, table);
    for (size_t i = 0; i < places.n; i++)
        draft_for(partition_folder(table, places.name[i]), true);
}

/* ---- Definitions. No file changes: see reading.c. */

static void insert_column(const Call *call, SqlTable *table, size_t at, TableColumn column)
{
    if (find_column(table, column.name) != NOT_FOUND)
        refuse(call, call->statement->name.source, "%s already has a column %s", table->name,
               column.name);
    TableColumn *columns = ARRAY_ROOM(&table->columns, 1) - table->columns.n;
    memmove(columns + at + 1, columns + at, (table->columns.n++ - at) * sizeof column);
    columns[at] = column;
}

static size_t data_column(const Call *call, const SqlTable *table, const char *name)
{
    size_t at = find_column(table, name);
    if (at >= data_width(table))
        refuse(call, call->statement->name.source, "%s has no column %s that is not a key",
               table->name, name);
    return at;
}

void add_columns(const Call *call)
{
    HiveTable *table = altered_table(call);
    SqlTable *sql = &table->sql;
    if (call->statement->replace)
        ARRAY_DROP(&sql->columns, data_width(sql));
    ARRAY_EACH (column, &call->statement->table->columns)
        insert_column(call, sql, data_width(sql), *column);
    table_save(table);
}

void change_column(const Call *call)
{
    const Statement *statement = call->statement;
    HiveTable *table = altered_table(call);
    SqlTable *sql = &table->sql;
    TableColumn column = *statement->table->columns.item, *columns = sql->columns.item;
    size_t at = data_column(call, sql, statement->column);
    if (!column.comment)
        column.comment = columns[at].comment;
    memmove(columns + at, columns + at + 1, (--sql->columns.n - at) * sizeof column);
    if (statement->after)
        at = *statement->after ? data_column(call, sql, statement->after) + 1 : 0;
    insert_column(call, sql, at, column);
    table_save(table);
}

void set_properties(const Call *call)
{
    HiveTable *table = altered_table(call);
    SqlTable *sql = &table->sql;
    const SqlTable *given = call->statement->table;
    ARRAY_EACH (property, &given->properties) {
        if (strcasecmp(property->name, "external") == 0)
            sql->external = property->value && strcasecmp(property->value, "true") == 0;
        else if (strcmp(property->name, "comment") == 0)
            sql->comment = property->value;
        else
            *ARRAY_PUSH(&sql->properties) = *property;
    }
    if (given->serde || given->stored_as)
        sql->serde = given->serde;
    if (given->stored_as)
        sql->stored_as = given->stored_as;
    table_save(table);
}

/* As in Hive, no file moves, and the partitions that a table has stay where they are. */
void set_location(const Call *call)
{
    HiveTable *table = altered_table(call);
    const char *location = call->statement->table->location;
    path_of(location, false); /* refuses one that leads out of the root */
    if (call->statement->partitions.n) {
        set_partition(table, existing_place(call, table), location);
    } else {
        for (size_t i = 0; table->sql.keys && i < table->places.n; i++)
            if (table->locations.item[i] != DROPPED)
                table->locations.item[i] = partition_location(table, table->places.name[i]);
        table->sql.location = location;
    }
    table_save(table);
}
