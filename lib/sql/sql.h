/* HiveQL, compiled to a pipeline of the filters; tsv-sql(1) has the language. The stages have a
 * folder each: parse, resolve, plan and print. All that they make lasts until exit, and whatever is
 * wrong with a statement is misuse, told with its file and line.
 *
 *     for (Statement *statement; (statement = script_next(&script, &variables));) {
 *         SqlPlan plan = sql_plan(&(SqlContext){catalog, "default", statement->passage}, query);
 *         sql_write(&plan, &pipeline, 0, true);
 *     }
 *     pipeline_run(&pipeline);
 */
#pragma once

#include "sql/parse/script.h"
#include "sql/plan/plan.h"
#include "sql/print/pipeline.h"

typedef struct {
    Catalog *catalog;
    const char *database; /* the current one */
    const Passage *passage;
    bool runs_commands;  /* TRANSFORM ... USING is allowed */
    bool spells_doubles; /* in the result as Hive does: 2.0 and 1.5, not 2 and 1.50 */

    /* If set, the result has these columns, by position, and its values take their types. */
    const TableColumns *into;
} SqlContext;

/* One reading of a table. */
typedef struct {
    const SqlTable *table;
    Terms conditions; /* that its partitions meet; their columns are named as the table's keys */
    Slices slices;    /* those of the catalog that meet them, and have files */
} TableRead;

typedef struct {
    TableColumns columns; /* of the result; no two have the same name */
    double rows;          /* a guess */
    ARRAY(TableRead) reads;

    Plan *root;
    Terms outputs;
} SqlPlan;

SqlPlan sql_plan(const SqlContext *context, const Query *query);

/* Adds the stages that write the result, once, as a table stream: to one of the pipeline's files,
 * or for 0 to standard output. */
void sql_write(const SqlPlan *plan, Pipeline *pipeline, size_t file, bool with_header);

/* The field that a constant gives as that type, such as a value in PARTITION (...). */
Str sql_constant(const SqlContext *context, const Syntax *value, const HiveType *type);

/* CREATE or DROP TEMPORARY MACRO, for all later queries of this process. */
void sql_take_macro(const Statement *statement);
