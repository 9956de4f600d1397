#include "hive/metastore.h"

#include <ctype.h>

#include "hive/paths.h"
#include "rows/field.h"
#include "rows/folders.h"
#include "system/file.h"
#include "warehouse/manifest.h"

#define USUAL_FOLDER "/user/hive/warehouse"
#define TABLE_ENDING ".table"

enum { LONGEST_NAME = 128 };

const char DROPPED[] = "";

static Workplace temporary;
static ARRAY(HiveTable *) opened;

/* ---- Records. */

static bool is_valid_name(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c) && *c != '_' && isascii(*c))
            return false;
    return *name && strlen(name) <= LONGEST_NAME;
}

static void require_valid_name(const char *name)
{
    if (!is_valid_name(name))
        die_usage("a name has up to %d letters, digits and underscores, unlike \"%s\"",
                  LONGEST_NAME, name);
}

static Str read_record(const char *path)
{
    Manifest record = manifest_read(path);
    if (record.text.s && !record.intact)
        die("%s is damaged or was edited. Restore it, or remove it and create that again", path);
    return record.text;
}

static const char *text_of(Str field)
{
    static Buf scratch;
    return keep(field_value(field, &scratch));
}

static const char *value_in(Str record, const char *kind)
{
    Str words;
    return next_line_of(&record, kind, &words) ? text_of(words) : NULL;
}

static void put_value(Buf *record, const char *kind, const char *value)
{
    if (!value)
        return;
    buf_printf(record, "%s\t", kind);
    put_escaped(record, str(value));
    buf_putc(record, '\n');
}

static Buf new_record(void)
{
    Buf record = {0};
    buf_printf(&record, "format\t%d\n", MANIFEST_FORMAT);
    return record;
}

static void save_record(const char *path, Buf *record)
{
    manifest_seal(record);
    write_file(change_stage(path), buf_str(record));
    buf_free(record);
}

/* ---- Databases. */

static const char *in_database(const char *database, const char *name)
{
    return in_store(compose("catalog/%s/%s", database, name));
}

const Database *database_find(const char *name, Access access)
{
    require_valid_name(name);
    claim(compose("database %s", name), access);
    Database *database = keep_zeroed(sizeof *database);
    *database = (Database){name, USUAL_FOLDER, NULL};
    if (strcmp(name, "default") == 0)
        return database;
    Str record = read_record(in_database(name, "database"));
    if (!record.s)
        return NULL;
    database->location = value_in(record, "location");
    database->comment = value_in(record, "comment");
    return database;
}

void database_save(const Database *database)
{
    Buf record = new_record();
    const char *usual = compose(USUAL_FOLDER "/%s.db", database->name);
    put_value(&record, "location", database->location ? database->location : usual);
    put_value(&record, "comment", database->comment);
    save_record(in_database(database->name, "database"), &record);
}

void database_forget(const Database *database)
{
    change_remove(parent_of(in_database(database->name, "")));
}

Names database_names(void)
{
    Names folders = {0}, names = {0};
    list_folder(&folders, in_store("catalog"));
    names_add(&names, STR("default"));
    for (size_t i = 0; i < folders.n; i++)
        if (path_exists(in_database(folders.name[i], "database")))
            names_add(&names, str(folders.name[i]));
    names_free(&folders);
    names_sort(&names);
    return names;
}

static void add_table_names(Names *names, const char *folder)
{
    Names files = {0};
    list_folder(&files, folder);
    for (size_t i = 0; i < files.n; i++)
        if (str_ends(str(files.name[i]), STR(TABLE_ENDING)))
            names_add_new(names,
                          (Str){files.name[i], strlen(files.name[i]) - strlen(TABLE_ENDING)});
    names_free(&files);
}

Names table_names(const char *database)
{
    Names names = {0};
    add_table_names(&names, in_database(database, ""));
    if (temporary.id)
        add_table_names(&names, compose("%s/%s", temporary.in_store, database));
    names_sort(&names);
    return names;
}

Names all_table_names(void)
{
    Names databases = database_names(), all = {0};
    for (size_t i = 0; i < databases.n; i++) {
        Names names = {0};
        add_table_names(&names, in_database(databases.name[i], ""));
        for (size_t k = 0; k < names.n; k++)
            names_add(&all, str(compose("%s.%s", databases.name[i], names.name[k])));
        names_free(&names);
    }
    names_free(&databases);
    return all;
}

/* ---- Tables. */

void keep_temporary_tables_in(Workplace place)
{
    temporary = place;
}

static const char *record_path(const char *database, const char *name, bool is_temporary)
{
    if (is_temporary)
        return compose("%s/%s/%s" TABLE_ENDING, temporary.in_store, database, name);
    return in_database(database, compose("%s" TABLE_ENDING, name));
}

const char *usual_location(const SqlTable *table, const Database *database)
{
    if (table->temporary)
        return compose("/.work/%s/%s.%s", temporary.id, database->name, table->name);
    return compose("%s/%s", database->location, table->name);
}

static HiveTable *table_of(const SqlTable *sql)
{
    HiveTable *table = keep_zeroed(sizeof *table);
    table->sql = *sql;
    table->record = record_path(sql->database, sql->name, sql->temporary);
    table->folder = sql->view ? NULL : path_of(sql->location, false);
    if (!sql->view && !sql->keys)
        set_partition(table, "", NULL);
    return table;
}

HiveTable *table_new(const SqlTable *definition, const Database *database)
{
    SqlTable sql = *definition;
    sql.database = database->name;
    if (!sql.view && !sql.location)
        sql.location = usual_location(&sql, database);
    if (!sql.view && *sql.location != '/' && !strstr(sql.location, ":/"))
        sql.location = compose("/%s", sql.location);
    HiveTable *table = table_of(&sql);
    if (table->folder)
        claim(table->folder, TO_WRITE);
    return table;
}

static HiveTable *read_table(const char *database, const char *name, bool is_temporary)
{
    const char *path = record_path(database, name, is_temporary);
    ARRAY_EACH (table, &opened)
        if (strcmp((*table)->record, path) == 0)
            return *table;
    Str record = read_record(path);
    if (!record.s)
        return NULL;
    SqlTable *sql =
        read_statement(value_in(record, "statement"), compose("%s.%s", database, name))->table;
    sql->database = keep(str(database));
    sql->name = keep(str(name));
    sql->temporary = is_temporary;
    sql->view_database = value_in(record, "uses");
    HiveTable *table = table_of(sql);
    for (Str text = record, source; next_line_of(&text, "source", &source);)
        names_add(&table->sources, source);
    for (Str words; next_line_of(&record, "partition", &words);) {
        const char *place = keep(next_word(&words));
        set_partition(table, place, words.s ? text_of(words) : NULL);
    }
    return *ARRAY_PUSH(&opened) = table;
}

HiveTable *table_open(const char *database, const char *name, Access access)
{
    require_valid_name(database);
    require_valid_name(name);
    HiveTable *table = temporary.id ? read_table(database, name, true) : NULL;
    if (table)
        return table;
    lock_name(compose("database %s", database), LESSER(access, TO_READ));
    claim(compose("table %s.%s", database, name), access);
    table = read_table(database, name, false);
    if (table && table->folder)
        claim(table->folder, access);
    return table;
}

HiveTable *table_look_at(const char *name)
{
    char *database = lower_name(strchr(name, '.') ? name : compose("default.%s", name));
    char *table = strchr(database, '.');
    *table++ = '\0';
    if (!is_valid_name(database) || !is_valid_name(table) || !path_exists(in_store("lock")))
        return NULL;
    unlock_all();
    opened.n = 0;
    return table_open(database, table, TO_LOOK);
}

void table_save(const HiveTable *table)
{
    const SqlTable *sql = &table->sql;
    const char *definition = spell_definition(sql);
    read_statement(definition, sql->name); /* what cannot be read again is not stored */
    Buf record = new_record();
    put_value(&record, "statement", definition);
    put_value(&record, "uses", sql->view ? sql->view_database : NULL);
    put_value(&record, "location", sql->location);
    for (size_t i = 0; i < table->sources.n; i++)
        put_value(&record, "source", table->sources.name[i]);
    for (size_t i = 0; sql->keys && i < table->places.n; i++) {
        const char *line = compose("partition\t%s", table->places.name[i]);
        if (!table->locations.item[i])
            buf_printf(&record, "%s\n", line);
        else if (table->locations.item[i] != DROPPED)
            put_value(&record, line, table->locations.item[i]);
    }
    save_record(table->record, &record);
}

Names recorded_values(const char *table, const char *kind)
{
    Str name = str(table), database;
    Names values = {0};
    str_cut(&name, '.', &database);
    Str record = manifest_read(record_path(keep(database), name.s, false)).text;
    for (Str words; next_line_of(&record, kind, &words);)
        names_add(&values, str(text_of(words)));
    return values;
}

void require_no_table_below(const char *folder)
{
    static Names tables, folders;
    if (!tables.n)
        tables = all_table_names();
    while (folders.n < tables.n) {
        Names location = recorded_values(tables.name[folders.n], "location");
        names_add(&folders, str(location.n ? path_of(location.name[0], false) : ""));
    }
    for (size_t i = 0; i < tables.n; i++)
        if (is_within(folders.name[i], folder) && strcmp(folders.name[i], folder) != 0)
            die("cannot replace or remove %s: the table %s lies in it", folder, tables.name[i]);
}

/* ---- Partitions. */

bool has_partition(const HiveTable *table, const char *place)
{
    size_t i = names_find(&table->places, str(place));
    return i != NOT_FOUND && table->locations.item[i] != DROPPED;
}

void set_partition(HiveTable *table, const char *place, const char *location)
{
    if (names_add_new(&table->places, str(place)))
        *ARRAY_PUSH(&table->locations) = location;
    else
        table->locations.item[names_find(&table->places, str(place))] = location;
}

const char *partition_location(const HiveTable *table, const char *place)
{
    const char *location = NULL;
    if (has_partition(table, place))
        location = table->locations.item[names_find(&table->places, str(place))];
    if (location && (*location == '/' || strstr(location, ":/")))
        return location;
    return *place ? compose("%s/%s", table->sql.location, location ? location : place)
                  : table->sql.location;
}

const char *partition_folder(const HiveTable *table, const char *place)
{
    return path_of(partition_location(table, place), false);
}

/* As in Hive, an empty value goes to the partition of NULL. */
const char *place_below(const char *place, const char *key, Str field)
{
    const char *pattern = compose("%s%s%s={}", place, *place ? "/" : "", path_for("{}", str(key)));
    return path_for(pattern, field.n ? field : NULL_FIELD);
}

Names place_fields(const SqlTable *table, const char *place)
{
    Names fields = {0};
    for (size_t i = 0; i < table->keys; i++)
        names_add(&fields, str(partition_field(compose("%s/", place), key_columns(table)[i].name)));
    return fields;
}

Names stored_places(const HiveTable *table)
{
    Names places = {0};
    for (size_t i = 0; i < table->places.n; i++)
        if (table->locations.item[i] != DROPPED)
            names_add(&places, str(table->places.name[i]));
    names_sort(&places);
    return places;
}
