/* The statements of all .sql files, as they read on one day. All of it lasts until exit. */
#pragma once

#include "sql/sql.h"
#include "warehouse/definition.h"

/* Statements are checked as they read on this day, which nobody writes in a query. */
#define SAMPLE_DAY "2096-12-31"

typedef struct {
    const Passage *passage;
    Insert insert;
} Model;

typedef struct {
    const char *day, *hour;
    ARRAY(const Statement *) creates;
    ARRAY(Model) models;
} Project;

/* A key is a partition's. ${DAY} is its first day. */
const Project *project_for(const char *key);
const Model *find_model(const Project *project, const char *table);     /* or NULL */
const Statement *find_create(const Project *project, const char *name); /* or NULL */

const char *place_in(const Passage *passage, Str source); /* FILE:LINE */

/* A partition that a run was given. */
typedef struct {
    const Definition *table;
    const char *key, *path;
} Given;

typedef struct {
    const char *day;       /* for a table without partitions, or NULL */
    const char *pipelines; /* the folder, if it is not the working one */
    ARRAY(Given) inputs;
} Run;

typedef struct {
    const Model *model;
    const Definition *table;
    SqlPlan plan;
    uint64_t hash; /* of all that shapes the rows, and so of no comment */
} ModelPlan;

/* The schemas must have been written. */
ModelPlan plan_model(const Definition *table, const char *key, const Run *run);

/* What the first of the table's partition columns holds for that key. */
const char *spell_key(const Definition *table, const char *key);

/* ---- The other modules. */

Str declare_table(const Statement *create); /* the text of its schema */

static inline bool is_masked(const Definition *table)
{
    unsigned rules = 0;
    for (size_t i = 0; i < table->schema.names.n; i++)
        rules |= table->schema.columns[i].rules;
    return rules & (RULE_MASKED | RULE_PRIVATE);
}

/* Raw files are checked against their schema, unless only Hive's way of reading them will do. */
bool is_read_as_in_hive(const SqlTable *raw);

ModelPlan plan_sample(const Definition *table); /* for SAMPLE_DAY, with no input */
Names find_inputs(const ModelPlan *sample);     /* the prerequisites of its rule */

/* What follows "# split: " in a script, or NULL if the query must see all rows at once. */
const char *find_split(const ModelPlan *sample, const Names *prerequisites);
