/* The statements that print. */
#include <fnmatch.h>

#include "hive/built.h"
#include "hive/paths.h"
#include "hive/statements.h"
#include "warehouse/lock.h"

/* The locks go before the first row is printed, so a slow reader holds nobody up. */
void run_query(const Call *call)
{
    SqlPlan plan = plan_query(call, call->statement->query, NULL);
    const char *result = spool_result(&plan);
    unlock_all();
    stop_sharing_warehouse();
    print_result(result, call->prints_header);
}

void explain_query(const Call *call)
{
    Pipeline pipeline = {0};
    SqlPlan plan = plan_query(call, call->statement->query, NULL);
    sql_write(&plan, &pipeline, 0, true);
    pipeline_print(&pipeline, stdout);
}

/* Hive takes * and | in these patterns, and since version 4 also %. */
static bool fits(const char *name, const char *pattern)
{
    Names choices = {0};
    bool found = !pattern;
    names_split(&choices, pattern ? pattern : "", '|');
    for (size_t i = 0; i < choices.n; i++) {
        for (char *c = choices.name[i]; (c = strchr(c, '%'));)
            *c = '*';
        found |= fnmatch(choices.name[i], name, FNM_CASEFOLD) == 0;
    }
    names_free(&choices);
    return found;
}

static void print_names(const Call *call, Names names)
{
    names_sort(&names);
    for (size_t i = 0; i < names.n; i++)
        if (fits(names.name[i], call->statement->pattern))
            puts(names.name[i]);
}

void show_databases(const Call *call)
{
    finish_abandoned_changes();
    print_names(call, database_names());
}

void show_tables(const Call *call)
{
    const char *database = named_database(call, call->statement->name, TO_READ)->name;
    Names names = table_names(database), views = {0};
    for (size_t i = 0; call->statement->is_view && i < names.n; i++) {
        const HiveTable *table = table_open(database, names.name[i], TO_READ);
        if (table && table->sql.view)
            names_add(&views, str(names.name[i]));
    }
    if (strcmp(database, "default") == 0)
        add_built_names(&names);
    print_names(call, call->statement->is_view ? views : names);
}

static Names built_places(const SqlTable *table)
{
    Names places = {0};
    Slices slices = built_slices(table);
    ARRAY_EACH (slice, &slices)
        names_add(&places, str(slice->path + strlen(path_of(table->location, false)) + 1));
    return places;
}

void show_partitions(const Call *call)
{
    const Statement *statement = call->statement;
    const SqlTable *sql = described_table(call, statement->name);
    if (!sql->keys)
        refuse(call, statement->name.source, "%s is not a partitioned table", sql->name);
    const HiveTable *table = table_if_there(call, statement->name, TO_READ);
    Names places = table ? stored_places(table) : built_places(sql);
    unlock_all();
    for (size_t i = 0; i < places.n; i++)
        if (!statement->partitions.n ||
            place_matches(call, sql, places.name[i], statement->partitions.item))
            puts(places.name[i]);
}

void show_columns(const Call *call)
{
    const SqlTable *table = described_table(call, call->statement->name);
    ARRAY_EACH (column, &table->columns)
        if (fits(column->name, call->statement->pattern))
            puts(column->name);
}

void show_create(const Call *call)
{
    puts(spell_definition(described_table(call, call->statement->name)));
}

void show_properties(const Call *call)
{
    const Properties *properties = &described_table(call, call->statement->name)->properties;
    ARRAY_EACH (property, properties)
        if (!call->statement->pattern)
            printf("%s\t%s\n", property->name, property->value);
        else if (strcmp(property->name, call->statement->pattern) == 0)
            puts(property->value);
}

static void print_description(const char *name, const char *type, const char *comment)
{
    printf("%-20s\t%-20s\t%-20s\n", name, type, comment ? comment : "");
}

static void describe_columns(const TableColumn *columns, size_t n)
{
    for (size_t i = 0; i < n; i++)
        print_description(columns[i].name, spell_type(columns[i].type), columns[i].comment);
}

static void describe_in_detail(const Call *call, const SqlTable *sql)
{
    const Statement *statement = call->statement;
    const char *location = sql->location,
               *kind = sql->external ? "EXTERNAL_TABLE" : "MANAGED_TABLE";
    if (statement->partitions.n)
        location = partition_location(named_table(call, statement->name, TO_READ),
                                      whole_place(call, sql, statement->partitions.item));
    printf("\t \t \n# Detailed Table Information\t \t \n");
    print_description("Database:", sql->database, NULL);
    if (location)
        print_description("Location:", compose("file:%s", path_of(location, false)), NULL);
    print_description("Table Type:", sql->view ? "VIRTUAL_VIEW" : kind, NULL);
    if (sql->comment)
        print_description("", "comment", sql->comment);
    ARRAY_EACH (property, &sql->properties)
        print_description("", property->name, property->value);
}

void describe_table(const Call *call)
{
    const Statement *statement = call->statement;
    const SqlTable *table = described_table(call, statement->name);
    if (statement->partitions.n)
        existing_place(call, named_table(call, statement->name, TO_READ));
    if (statement->column) {
        size_t i = find_column(table, statement->column);
        if (i == NOT_FOUND)
            refuse(call, statement->name.source, "%s has no column %s", table->name,
                   statement->column);
        describe_columns(&table->columns.item[i], 1);
        return;
    }
    describe_columns(table->columns.item, table->columns.n);
    if (table->keys) {
        printf("\t \t \n# Partition Information\t \t \n");
        print_description("# col_name", "data_type", "comment");
        describe_columns(key_columns(table), table->keys);
    }
    if (statement->in_detail)
        describe_in_detail(call, table);
}

void describe_database(const Call *call)
{
    const Database *database = named_database(call, call->statement->name, TO_READ);
    printf("%s\t%s\tfile:%s\n", database->name, database->comment ? database->comment : "",
           path_of(database->location, false));
}
