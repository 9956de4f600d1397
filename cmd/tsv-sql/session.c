#include "session.h"

#include "rows/folders.h"
#include "rows/reader.h"
#include "system/file.h"

#define refuse(statement, place, ...) refuse_in((statement)->passage, place, __VA_ARGS__)

static const SqlTable **find_place(Session *session, const char *database, const char *name)
{
    ARRAY_EACH (table, &session->tables)
        if (*table && strcmp((*table)->name, name) == 0 &&
            strcmp((*table)->database, database) == 0)
            return table;
    return NULL;
}

static Names partition_keys(const Names *files, size_t folder_length)
{
    Names keys = {0};
    add_partition_keys(&keys, files->name[0] + folder_length);
    for (size_t i = 1; i < files->n; i++) {
        Names own = {0};
        add_partition_keys(&own, files->name[i] + folder_length);
        if (!names_equal(&own, &keys))
            die("%s and %s do not have the same partition keys", files->name[0], files->name[i]);
        names_free(&own);
    }
    return keys;
}

/* Its header tells its columns, and the key=value folders below it its partitions. */
static const SqlTable *open_named(Session *session, const char *name, const char *path)
{
    enum { USUAL_ROW = 60 };
    SqlTable *table = allocate(1, sizeof *table);
    *table = (SqlTable){"", name, .location = path, .storage.encoding = session->encoding};
    struct stat status;
    if (strcmp(path, "-") == 0 ||
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
        table->held = pipeline_keep(&session->pipeline, path);
        path = pipeline_path(&session->pipeline, table->held);
        table->held_rows = stat(path, &status) ? 0 : (double)status.st_size / USUAL_ROW;
    }
    Names paths = {0}, keys = {0};
    names_add(&paths, str(*path == '-' ? format("./%s", path) : path));
    const Reader *reader =
        reader_open(&paths, &(Dialect){.encoding = session->encoding, .stack = true});
    if (reader->blank)
        die("table %s has no header, so its columns are not known", name);
    if (is_folder(path))
        keys = partition_keys(&reader->paths, strlen(paths.name[0]));
    for (size_t i = 0; i < reader->columns.n; i++)
        if (names_find(&keys, str(reader->columns.name[i])) == NOT_FOUND)
            *ARRAY_PUSH(&table->columns) =
                (TableColumn){reader->columns.name[i], hive_type(HIVE_STRING), NULL};
    for (; table->keys < keys.n; table->keys++)
        *ARRAY_PUSH(&table->columns) =
            (TableColumn){keys.name[table->keys], hive_type(HIVE_STRING), NULL};
    return *ARRAY_PUSH(&session->tables) = table;
}

static const SqlTable *find_table(Catalog *catalog, const char *database, const char *name)
{
    Session *session = (Session *)catalog;
    const SqlTable **place = find_place(session, database, name);
    if (place || (place = find_place(session, "", name)))
        return *place;
    const char *path = property_value(&session->named, name);
    return path ? open_named(session, name, path) : NULL;
}

static Slices find_slices(Catalog *catalog, const SqlTable *table)
{
    (void)catalog;
    const char *folder = table->location;
    if (!folder)
        return (Slices){0};
    if (str_starts(str(folder), STR("file:")))
        folder += str_starts(str(folder), STR("file:///")) ? STR("file://").n : STR("file:").n;
    if (!path_exists(folder))
        die("the LOCATION of table %s is not on this machine: %s", table->name, table->location);
    return slices_below(table, folder);
}

void session_open(Session *session)
{
    session->catalog = (Catalog){find_table, find_slices};
    session->database = "default";
    names_add(&session->databases, STR("default"));
}

static const char *database_of(const Session *session, const Statement *statement, TableName name)
{
    const char *database = name.database ? name.database : session->database;
    if (names_find(&session->databases, str(database)) == NOT_FOUND)
        refuse(statement, name.source, "no database %s", database);
    return database;
}

static SqlPlan plan_query(Session *session, const Statement *statement, const Query *query)
{
    return sql_plan(
        &(SqlContext){&session->catalog, session->database, .passage = statement->passage}, query);
}

static void fill_table(Session *session, const Statement *statement, SqlTable *table)
{
    SqlPlan plan = plan_query(session, statement, statement->query);
    table->columns = plan.columns;
    table->storage = (Storage){.checked = true};
    table->held = pipeline_new_file(&session->pipeline);
    table->held_rows = plan.rows;
    sql_write(&plan, &session->pipeline, table->held, true);
}

static void copy_definition(Session *session, const Statement *statement, SqlTable *table)
{
    TableName name = statement->other;
    const SqlTable *model =
        find_table(&session->catalog, database_of(session, statement, name), name.name);
    if (!model || model->view)
        refuse(statement, name.source, "no table %s", name.name);
    table->columns = model->columns;
    table->keys = model->keys;
    table->storage = model->storage;
    table->storage.checked = false;
}

static void create(Session *session, const Statement *statement)
{
    SqlTable *table = statement->table;
    table->database = database_of(session, statement, statement->name);
    table->view_database = session->database;
    const SqlTable **old = find_place(session, table->database, table->name);
    if (old && statement->if_possible)
        return;
    if (old && !(statement->replace && (*old)->view))
        refuse(statement, statement->name.source, "there is already a table %s", table->name);
    if (old)
        *old = NULL;
    if (statement->query)
        fill_table(session, statement, table);
    if (statement->other.name)
        copy_definition(session, statement, table);
    *ARRAY_PUSH(&session->tables) = table;
}

static void drop_database(Session *session, const Statement *statement)
{
    if (statement->if_possible &&
        names_find(&session->databases, str(statement->name.database)) == NOT_FOUND)
        return;
    const char *database = database_of(session, statement, statement->name);
    ARRAY_EACH (table, &session->tables) {
        if (!*table || strcmp((*table)->database, database) != 0)
            continue;
        if (!statement->cascade)
            refuse(statement, statement->name.source, "database %s has tables; add CASCADE",
                   database);
        *table = NULL;
    }
    *session->databases.name[names_find(&session->databases, str(database))] = '\0';
    names_reindex(&session->databases);
}

void session_take(Session *session, const Statement *statement)
{
    const TableName *name = &statement->name;
    switch (statement->kind) {
    case STATEMENT_QUERY: {
        SqlPlan plan = plan_query(session, statement, statement->query);
        sql_write(&plan, &session->pipeline, 0, !session->omit_header);
        break;
    }
    case STATEMENT_USE:
        session->database = database_of(session, statement, *name);
        break;
    case STATEMENT_CREATE_DATABASE:
        if (!names_add_new(&session->databases, str(name->database)) && !statement->if_possible)
            refuse(statement, name->source, "there is already a database %s", name->database);
        break;
    case STATEMENT_DROP_DATABASE:
        drop_database(session, statement);
        break;
    case STATEMENT_CREATE:
        create(session, statement);
        break;
    case STATEMENT_DROP: {
        const SqlTable **place =
            find_place(session, name->database ? name->database : session->database, name->name);
        if (place)
            *place = NULL;
        break;
    }
    case STATEMENT_MACRO:
        sql_take_macro(statement);
        break;
    case STATEMENT_REPAIR: /* the folders are always listed */
    case STATEMENT_ADD_FILES:
    case STATEMENT_NOTHING:
        break;
    default:
        refuse(statement, statement->source,
               "%.*s is not supported: tsv-sql keeps no tables, and only answers queries",
               SHOW(statement->source));
    }
}
