#include "hive/session.h"

#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "hive/paths.h"
#include "hive/statements.h"
#include "system/file.h"
#include "warehouse/process.h"
#include "warehouse/settings.h"

enum { MOST_SOURCES = 16 };

static void check_database(const Call *call)
{
    named_database(call, call->statement->name, TO_READ);
}

static void (*const ACTIONS[])(const Call *call) = {
    [STATEMENT_QUERY] = run_query,
    [STATEMENT_EXPLAIN] = explain_query,
    [STATEMENT_INSERT] = run_inserts,
    [STATEMENT_LOAD] = run_load,
    [STATEMENT_MERGE] = run_merge,
    [STATEMENT_DFS] = run_dfs,
    [STATEMENT_USE] = check_database,
    [STATEMENT_CREATE_DATABASE] = create_database,
    [STATEMENT_DROP_DATABASE] = drop_database,
    [STATEMENT_CREATE] = create_table,
    [STATEMENT_DROP] = drop_table,
    [STATEMENT_RENAME] = rename_table,
    [STATEMENT_TRUNCATE] = truncate_table,
    [STATEMENT_ADD_PARTITIONS] = add_partitions,
    [STATEMENT_DROP_PARTITIONS] = drop_partitions,
    [STATEMENT_RENAME_PARTITION] = rename_partition,
    [STATEMENT_REPAIR] = repair_table,
    [STATEMENT_ADD_COLUMNS] = add_columns,
    [STATEMENT_CHANGE_COLUMN] = change_column,
    [STATEMENT_SET_PROPERTIES] = set_properties,
    [STATEMENT_SET_LOCATION] = set_location,
    [STATEMENT_SHOW_DATABASES] = show_databases,
    [STATEMENT_SHOW_TABLES] = show_tables,
    [STATEMENT_SHOW_PARTITIONS] = show_partitions,
    [STATEMENT_SHOW_COLUMNS] = show_columns,
    [STATEMENT_SHOW_CREATE] = show_create,
    [STATEMENT_SHOW_PROPERTIES] = show_properties,
    [STATEMENT_DESCRIBE] = describe_table,
    [STATEMENT_DESCRIBE_DATABASE] = describe_database,
};

static bool is_on(const HiveSession *session, const char *name)
{
    const char *value = property_value(&session->variables.settings, name);
    return value && strcasecmp(value, "true") == 0;
}

/* A process for each statement: its locks, its memory and any failure end with it. */
static int attempt(const HiveSession *session, const Statement *statement)
{
    pid_t child = start_process();
    if (child == 0) {
        ACTIONS[statement->kind](
            &(Call){statement, session->database, is_on(session, "hive.cli.print.header")});
        seal_drafts();
        change_commit();
        if (fclose(stdout))
            die_errno("cannot write standard output");
        _exit(0);
    }
    return await_child(child, "the statement");
}

static void open_workplace(HiveSession *session)
{
    if (!session->place.id)
        keep_temporary_tables_in(session->place = workplace_open());
}

/* From now on commands run in a folder that has the added files, as they do in Hive. */
static void add_files(HiveSession *session, const Statement *statement)
{
    open_workplace(session);
    const char *folder = compose("%s/.files", session->place.in_store);
    for (size_t i = 0; i < statement->paths.n; i++) {
        const char *written = statement->paths.name[i];
        const char *path = path_of(written, !strstr(written, ":/"));
        const char *copy = compose("%s/%s", folder, basename(path));
        if (!path_exists(path))
            refuse_in(statement->passage, statement->source, "there is no file %s", path);
        make_parents(copy);
        unlink(copy);
        if (is_folder(path))
            make_link(path, copy);
        else
            copy_file(path, copy, 0777);
    }
    if (chdir(folder))
        die_errno("cannot enter %s", folder);
    setenv("PATH", compose("%s:%s", setting("PATH"), folder), 1);
}

SqlScript script_in_file(const char *path)
{
    return script_of_file(path_of(path, !strstr(path, ":/")), path);
}

static bool run_source(HiveSession *session, const Statement *statement, int *status)
{
    if (++session->depth > MOST_SOURCES)
        refuse_in(statement->passage, statement->source,
                  "SOURCE is nested deeper than the limit of %d", MOST_SOURCES);
    bool goes_on = session_run(session, script_in_file(statement->paths.name[0]), status);
    session->depth--;
    return goes_on;
}

static bool run_statement(HiveSession *session, const Statement *statement, int *status)
{
    switch (statement->kind) {
    case STATEMENT_NOTHING:
        return true;
    case STATEMENT_EXIT:
        return false;
    case STATEMENT_SOURCE:
        return run_source(session, statement, status);
    case STATEMENT_MACRO:
        sql_take_macro(statement);
        return true;
    case STATEMENT_ADD_FILES:
        add_files(session, statement);
        return true;
    default:
        break;
    }
    if (statement->table->temporary)
        open_workplace(session);
    while ((*status = attempt(session, statement)) == TRY_AGAIN)
        continue;
    if (*status == 0 && statement->kind == STATEMENT_USE)
        session->database = statement->name.database;
    return *status == 0;
}

static const Statement *next_statement(HiveSession *session, SqlScript *script)
{
    char **own = environ;
    environ = session->environment;
    const Statement *statement = script_next(script, &session->variables);
    environ = own;
    return statement;
}

bool session_run(HiveSession *session, SqlScript script, int *status)
{
    for (const Statement *statement; (statement = next_statement(session, &script));) {
        if (session->echoes)
            puts(statement->passage->text.s);
        if (!run_statement(session, statement, status))
            return false;
    }
    return true;
}
