/* Creating, dropping and renaming databases, tables and views. */
#include <strings.h>

#include "hive/paths.h"
#include "hive/statements.h"
#include "system/file.h"

void create_database(const Call *call)
{
    const Statement *statement = call->statement;
    const char *name = statement->name.database;
    if (statement->table->location)
        path_of(statement->table->location, false);
    if (statement->if_possible && database_find(name, TO_LOOK))
        return;
    if (!database_find(name, TO_WRITE))
        database_save(&(Database){name, statement->table->location, statement->table->comment});
    else if (!statement->if_possible)
        refuse(call, statement->name.source, "there is already a database %s", name);
}

void remove_files(const HiveTable *table, const char *folder)
{
    if (!owns_files(&table->sql) || !is_changeable(folder) || !is_folder(folder))
        return;
    require_removable(folder);
    change_remove(without_links(folder));
}

static void remove_all_files(const HiveTable *table)
{
    Names places = stored_places(table);
    for (size_t i = 0; i < places.n; i++)
        if (!is_within(partition_folder(table, places.name[i]), table->folder))
            remove_files(table, partition_folder(table, places.name[i]));
    if (table->folder)
        remove_files(table, table->folder);
}

void drop_database(const Call *call)
{
    const Statement *statement = call->statement;
    if (statement->if_possible && !database_find(statement->name.database, TO_WRITE))
        return;
    const Database *database = named_database(call, statement->name, TO_WRITE);
    if (strcmp(database->name, "default") == 0)
        refuse(call, statement->name.source, "the database default cannot be dropped");
    Names names = table_names(database->name);
    if (names.n && !statement->cascade)
        refuse(call, statement->name.source, "database %s has tables; add CASCADE", database->name);
    for (size_t i = 0; i < names.n; i++)
        remove_all_files(table_open(database->name, names.name[i], TO_WRITE));
    database_forget(database);
}

static void copy_definition(SqlTable *table, const SqlTable *model)
{
    table->columns = model->columns;
    table->keys = model->keys;
    if (table->stored_as || table->serde || model->view)
        return;
    Properties properties = {0};
    ARRAY_EACH (property, &model->properties)
        if (strncasecmp(property->name, "external", strlen("external")) != 0)
            *ARRAY_PUSH(&properties) = *property;
    ARRAY_EACH (property, &table->properties)
        *ARRAY_PUSH(&properties) = *property;
    table->properties = properties;
    table->stored_as = model->stored_as;
    table->serde = model->serde;
}

/* A number of no fixed scale has no type of its own in a definition. */
static TableColumns columns_to_store(const TableColumns *result)
{
    TableColumns columns = {0};
    ARRAY_EACH (column, result) {
        bool is_loose = column->type->kind == HIVE_DECIMAL && !column->type->precision;
        *ARRAY_PUSH(&columns) =
            (TableColumn){lower_name(column->name),
                          is_loose ? hive_type(HIVE_DOUBLE) : column->type, column->comment};
    }
    return columns;
}

static void check_view(const Call *call, const SqlTable *view)
{
    SqlContext context = context_in(call->database, view->passage);
    size_t width = sql_plan(&context, view->view).columns.n;
    if (view->columns.n && view->columns.n != width)
        refuse(call, call->statement->name.source, "there are %zu names for %zu columns",
               view->columns.n, width);
    if (has_read(view->database, view->name))
        refuse(call, call->statement->name.source, "the view %s would read itself", view->name);
}

void create_table(const Call *call)
{
    const Statement *statement = call->statement;
    SqlTable sql = *statement->table;
    const Database *database = named_database(call, statement->name, TO_READ);
    const HiveTable *old = table_if_there(call, statement->name, TO_WRITE);
    bool is_hidden = old && sql.temporary && !old->sql.temporary;
    if (old && !is_hidden && statement->if_possible)
        return;
    if (old && !is_hidden && !(statement->replace && old->sql.view && sql.view))
        refuse(call, statement->name.source, "there is already a table %s", sql.name);

    sql.database = database->name;
    sql.view_database = call->database;
    if (sql.view)
        check_view(call, &sql);
    if (statement->other.name) {
        copy_definition(&sql, described_table(call, statement->other));
        sql.columns = columns_to_store(&sql.columns);
    }
    if (statement->query) {
        SqlPlan draft = plan_query(call, statement->query, NULL);
        sql.columns = columns_to_store(&draft.columns);
    }
    HiveTable *table = table_new(&sql, database);
    if (statement->query) {
        Names left = {0};
        if (list_folder(&left, table->folder) && left.n)
            refuse(call, statement->name.source,
                   "%s already has files; move them, or give a LOCATION", table->folder);
        SqlPlan plan = plan_query(call, statement->query, &sql.columns);
        fill_new_table(table, &plan);
    } else if (table->folder && is_changeable(table->folder)) {
        make_parents(compose("%s/", table->folder)); /* for whoever delivers files */
    }
    table_save(table);
}

void drop_table(const Call *call)
{
    const Statement *statement = call->statement;
    const HiveTable *table = table_if_there(call, statement->name, TO_WRITE);
    if (!table) /* Hive does not mind, even without IF EXISTS */
        return;
    if (statement->is_view != (table->sql.view != NULL)) {
        if (statement->if_possible)
            return;
        refuse(call, statement->name.source, "%s needs DROP %s", table->sql.name,
               table->sql.view ? "VIEW" : "TABLE");
    }
    remove_all_files(table);
    change_remove(table->record);
}

/* As in Hive, the files move too if they are the table's own, and lie in the usual place. */
void rename_table(const Call *call)
{
    const Statement *statement = call->statement;
    HiveTable *old = table_if_there(call, statement->name, TO_WRITE);
    if (!old)
        old = named_table(call, statement->name, TO_WRITE);
    const Database *database = named_database(call, statement->other, TO_READ);
    if (table_if_there(call, statement->other, TO_WRITE))
        refuse(call, statement->other.source, "there is already a table %s", statement->other.name);
    const char *usual = usual_location(&old->sql, named_database(call, statement->name, TO_READ));
    bool moves = old->folder && !old->sql.external && strcmp(old->sql.location, usual) == 0;
    SqlTable sql = old->sql;
    sql.name = statement->other.name;
    sql.location = moves ? NULL : sql.location;
    HiveTable *table = table_new(&sql, database);
    table->places = old->places;
    table->locations = old->locations;
    table->sources = old->sources;
    if (moves)
        move_folder(old->folder, table->folder);
    change_remove(old->record);
    table_save(table);
}
