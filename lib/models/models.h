/* Tables that are written in a subject's .sql files; pipehouse-models(7) is the guide. In the
 * engine's copy of the pipelines, each is given the schema, rule and script that it stands for, and
 * is then a table like any other. Its script plans the query for the day and the inputs at hand.
 *
 * project reads the files and plans a query, declare makes a schema, inputs finds what the rule
 * must list, and pieces how Spark may split the work. */
#pragma once

#include "sql/catalog.h"

/* Writes them into the working folder. Whatever is wrong is misuse, told with its file and line. */
void write_models(void);

/* For a path that write_models made, with or without ":LINE", the FILE:LINE of its statement. Any
 * other place is returned as it is. */
const char *source_of(const char *place);

/* The table or view as a .sql file creates it, or NULL. Its types say more than its schema. */
const SqlTable *declared_table(const char *name);

bool is_model_script(const char *path);

/* A model's script gets a label for each input before the inputs: TABLE/KEY, or TABLE/NO_PARTITION
 * for what stands for none. */
#define NO_PARTITION "none"

/* Takes SCRIPT LABEL... INPUT..., prints the table for DAY and HOUR, and returns an exit status. */
int run_model(char **arguments);
