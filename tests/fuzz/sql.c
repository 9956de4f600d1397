/* The input is a script, in which every table has the same columns. Unless a query is refused, it
 * must become a pipeline. */
#include "sql/sql.h"
#include "harness.h"

static const SqlTable *find_table(Catalog *catalog, const char *database, const char *name)
{
    static SqlTable *table;
    (void)catalog, (void)database, (void)name;
    if (!table) {
        SqlScript script = {
            "t",
            .rest = STR(
                "CREATE TABLE t (a INT, b STRING, c ARRAY<STRING>, d DECIMAL(9, 2)) PARTITIONED BY (p STRING)")};
        table = script_next(&script, &(Variables){0})->table;
    }
    return table;
}

static Slices find_no_slices(Catalog *catalog, const SqlTable *table)
{
    (void)catalog, (void)table;
    return (Slices){0};
}

static void compile_query(const Statement *statement, const Query *query)
{
    Catalog catalog = {find_table, find_no_slices};
    SqlPlan plan = sql_plan(
        &(SqlContext){&catalog, "default", statement->passage, .runs_commands = true}, query);
    sql_write(&plan, &(Pipeline){0}, 0, true);
}

static void compile(void *script)
{
    Variables variables = {0};
    for (const Statement *statement; (statement = script_next(script, &variables));) {
        if (statement->query)
            compile_query(statement, statement->query);
        ARRAY_EACH (insert, &statement->inserts)
            if (insert->query)
                compile_query(statement, insert->query);
    }
}

void trial(Str input)
{
    survive(compile, &(SqlScript){"input", .rest = input});
}
