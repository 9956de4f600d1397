#include "hive_tables.h"

#include "hive/built.h"
#include "hive/results.h"
#include "packed/packing.h"
#include "people.h"
#include "rows/field.h"
#include "system/file.h"
#include "warehouse/settings.h"

static const char *shown_name(const SqlTable *table)
{
    bool is_clear = strcmp(table->database, "default") == 0 && !built_table(table->name);
    return is_clear ? table->name : compose("%s.%s", table->database, table->name);
}

typedef struct {
    Names names;
    size_t next;
    const HiveTable *table;
} Walk;

static Walk walk_tables(void)
{
    finish_abandoned_changes();
    return (Walk){all_table_names(), 0, NULL};
}

/* Passes over views. */
static bool next_table(Walk *walk)
{
    while (walk->next < walk->names.n) {
        walk->table = table_look_at(walk->names.name[walk->next++]);
        if (walk->table && walk->table->folder)
            return true;
    }
    if (walk->names.n)
        unlock_all();
    return false;
}

/* With DAY, FROM or TO, a first key that is a day, 2021-06-01 or 20210601, must be one of those. */
static bool is_chosen(const SqlTable *table, const char *place)
{
    if (!table->keys || !*setting("DAYS_GIVEN"))
        return true;
    const char *day = place_fields(table, place).name[0];
    size_t digits = strspn(day, "0123456789");
    if (digits == strlen("20210601") && !day[digits])
        day = compose("%.4s-%.2s-%.2s", day, day + 4, day + 6);
    bool is_day = strlen(day) == DAY_KEY && day[4] == '-' && day[7] == '-';
    return !is_day || is_asked_for(day);
}

static Names chosen_places(const HiveTable *table)
{
    Names all = stored_places(table), chosen = {0};
    for (size_t i = 0; i < all.n; i++)
        if (is_chosen(&table->sql, all.name[i]))
            names_add(&chosen, str(all.name[i]));
    names_free(&all);
    return chosen;
}

/* ---- verify, status and erase. */

void visit_hive_folders(void (*visit)(const char *folder, const Names *parts, void *context),
                        void *context)
{
    for (Walk walk = walk_tables(); next_table(&walk);) {
        Names places = stored_places(walk.table);
        for (size_t i = 0; i < places.n; i++) {
            const char *folder = partition_folder(walk.table, places.name[i]);
            Names names = {0}, parts = {0};
            list_folder(&names, folder);
            for (size_t k = 0; k < names.n; k++)
                if (is_part(names.name[k]))
                    names_add(&parts, str(names.name[k]));
            bool is_lost = !path_exists(folder) && !walk.table->sql.external;
            if (parts.n || is_lost || names_find(&names, STR("_manifest")) != NOT_FOUND)
                visit(folder, &parts, context);
            names_free(&names);
            names_free(&parts);
        }
    }
}

static void print_status_of(const HiveTable *table, const char *place)
{
    const char *folder = partition_folder(table, place);
    DataFiles files = data_files(folder);
    size_t loaded = 0;
    bool is_whole = path_exists(folder);
    ARRAY_EACH (file, &files) {
        loaded += !file->is_part;
        is_whole &= !file->is_part || (file->columns && path_exists(file->path));
    }
    Manifest manifest = is_folder(folder) ? manifest_in(folder) : (Manifest){0};
    const char *rows =
        compose("%ju", manifest.intact ? (uintmax_t)manifest_count(&manifest, "rows_out") : 0);
    printf("%s\t%s\t%s\t\\N\t%s\t\\N\t\tkept by hive%s\t%s\n", shown_name(&table->sql), place,
           is_whole ? "built" : "missing", loaded || !is_whole ? "\\N" : rows,
           loaded ? compose("; loaded files: %zu", loaded) : "", is_whole ? "final" : "not built");
}

void print_hive_status(void)
{
    for (Walk walk = walk_tables(); next_table(&walk);) {
        Names places = chosen_places(walk.table);
        for (size_t i = 0; i < places.n; i++)
            print_status_of(walk.table, places.name[i]);
    }
}

/* One whose schema is gone may have been. */
static const char *find_personal_source(const Names *sources,
                                        bool (*is_personal)(const Definition *))
{
    for (size_t i = 0; i < sources->n; i++) {
        const Definition *source = table_if_known(str(sources->name[i]));
        if (!source || is_personal(source))
            return sources->name[i];
    }
    return NULL;
}

static bool comes_from_people(const Definition *table)
{
    return people_of(table)->is_derived;
}

/* It locks no table: a statement that has one may be waiting for the warehouse. */
size_t warn_of_hive_people(void)
{
    Names tables = walk_tables().names;
    size_t count = 0;
    for (size_t i = 0; i < tables.n; i++) {
        Names sources = recorded_values(tables.name[i], "source");
        const char *source = find_personal_source(&sources, names_person);
        if (source)
            warning("the table %s of pipehouse hive was made from %s, and is not searched. Drop it",
                    tables.name[i], source);
        count += source != NULL;
    }
    return count;
}

/* ---- export and ddl. */

void print_hive_tables(char **none)
{
    (void)none;
    for (Walk walk = walk_tables(); next_table(&walk);) {
        const SqlTable *sql = &walk.table->sql;
        const char *unfit = name_unfit_for_schema(sql->columns.item, data_width(sql));
        if (unfit)
            warning("warning: %s is left out, for the name of its column \"%s\"", shown_name(sql),
                    unfit);
        else
            puts(shown_name(sql));
    }
}

static bool has_usual_places(const HiveTable *table)
{
    ARRAY_EACH (location, &table->locations)
        if (*location)
            return false;
    return true;
}

void print_hive_table(char **name)
{
    const HiveTable *table = table_look_at(*name);
    if (!table || built_table(*name))
        return;
    const SqlTable *sql = &table->sql;
    if (sql->view)
        die_usage("%s is a view: make a table of it with CREATE TABLE AS", *name);
    const char *schema = compose("%s/%s.%s.schema", spool_folder(), sql->database, sql->name);
    write_schema(schema, sql->columns.item, data_width(sql), sql->comment);
    printf("schema\t%s\nfolder\t%s\n", schema, table->folder);
    for (size_t i = 0; i < sql->keys; i++)
        printf("key\t%s\t%s\n", key_columns(sql)[i].name, schema_type(key_columns(sql)[i].type));
    FileKinds kinds = kinds_of_files(table);
    if (kinds == ONLY_LOADED || (kinds == ONLY_PARTS && has_usual_places(table)))
        printf("files\t%s\n", kinds == ONLY_LOADED ? "loaded" : "parts");
    Names places = stored_places(table);
    for (size_t i = 0; i < places.n; i++) {
        DataFiles files = data_files(partition_folder(table, places.name[i]));
        if (files.n)
            printf("part\t%s/part.tsv%s\n", places.name[i],
                   packing_ending(packing_of_name(files.item->path)));
    }
}

static const HiveTable *existing_table(const char *name)
{
    const HiveTable *table = table_look_at(name);
    if (!table || !table->folder)
        die_usage("there is no table %s", name);
    return table;
}

/* As it stands in PARTITION (...). */
static const char *spell_place(const SqlTable *table, const char *place)
{
    Names fields = place_fields(table, place);
    Buf text = {0}, scratch = {0};
    for (size_t i = 0; i < fields.n; i++) {
        Str field = str(fields.name[i]);
        const char *value =
            is_null(field) ? "__HIVE_DEFAULT_PARTITION__" : keep(field_value(field, &scratch));
        buf_printf(&text, "%s%s=%s", i ? ", " : "", quoted_name(key_columns(table)[i].name),
                   quoted_text(value));
    }
    return text.s;
}

void print_hive_definition(char **name)
{
    const HiveTable *table = existing_table(*name);
    SqlTable sql = table->sql;
    sql.external = true;
    sql.location = compose("file:%s", table->folder);
    *ARRAY_PUSH(&sql.properties) = (Property){"external.table.purge", "false"};
    printf("CREATE EXTERNAL TABLE IF NOT EXISTS %s;\n",
           spell_definition(&sql) + strlen("CREATE EXTERNAL TABLE "));
    Names places = stored_places(table);
    for (size_t i = 0; sql.keys && i < places.n; i++)
        printf("ALTER TABLE %s.%s ADD IF NOT EXISTS PARTITION (%s) LOCATION %s;\n",
               quoted_name(sql.database), quoted_name(sql.name), spell_place(&sql, places.name[i]),
               quoted_text(compose("file:%s", partition_folder(table, places.name[i]))));
}

typedef struct {
    const SqlTable *table;
    const char *folder;
} Copy;

static const char *copy_at(const Copy *copy, const char *place)
{
    const char *path = compose("%s/%s/part-00000.tsv", copy->folder, place);
    make_parents(path);
    write_file(path, STR(""));
    return path;
}

static const char *copy_for(Str fields, void *context)
{
    const Copy *copy = context;
    const char *place = "";
    for (size_t i = 0; i < copy->table->keys; i++)
        place = place_below(place, key_columns(copy->table)[i].name, next_word(&fields));
    return copy_at(copy, place);
}

void copy_hive_rows(char **words)
{
    HiveTable *table = (HiveTable *)existing_table(words[0]);
    const SqlTable *sql = &table->sql;
    const char *source = setting_is("SUPPRESS", "1")
                             ? find_personal_source(&table->sources, comes_from_people)
                             : NULL;
    if (source)
        die("%s is made from %s, whose counts of people are not rounded here, so it leaves only with SUPPRESS=0",
            words[0], source);

    Copy copy = {sql, words[1]};
    Names header = {0}, places = stored_places(table);
    for (size_t i = 0; i < data_width(sql); i++)
        names_add(&header, str(sql->columns.item[i].name));
    for (size_t i = 0; i < places.n; i++) {
        if (!is_chosen(sql, places.name[i])) {
            set_partition(table, places.name[i], DROPPED); /* for this process alone */
            continue;
        }
        if (sql->keys) /* it may have no rows */
            write_file(copy_at(&copy, places.name[i]),
                       str(compose("%s\n", names_join(&header, "\t"))));
        printf("/%s\n", places.name[i]);
    }
    const Statement *all =
        read_statement(compose("SELECT * FROM %s", quoted_name(sql->name)), words[0]);
    SqlContext context = context_in(sql->database, all->passage);
    SqlPlan plan = plan_checked(&context, all->query);
    if (sql->keys)
        route_result(spool_result(&plan), &(Routing){sql->keys, copy_for, &copy});
    else
        run_plan(&plan, copy_at(&copy, ""));
}
