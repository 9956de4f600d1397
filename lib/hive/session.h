/* Statements of HiveQL, run one after another on the warehouse; pipehouse-hive(7) has the rules.
 *
 * From the bottom: paths, locks and change (all or nothing); metastore (the catalog) and files
 * (parts and manifests); reading and results (queries); statements. inventory is for the other
 * targets of pipehouse. */
#pragma once

#include "hive/change.h"
#include "sql/parse/script.h"

typedef struct {
    Variables variables;
    char **environment; /* the caller's, for ${env:NAME} */
    bool echoes;        /* each statement is printed before it runs */

    const char *database;
    Workplace place; /* of its temporary tables and added files, once it has any */
    size_t depth;    /* of SOURCE */
} HiveSession;

SqlScript script_in_file(const char *path);

/* Runs until a statement fails or says EXIT. Returns false then, with the exit status. */
bool session_run(HiveSession *session, SqlScript script, int *status);
