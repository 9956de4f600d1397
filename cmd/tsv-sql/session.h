/* The databases, tables and views of one run. No statement changes a file. */
#pragma once

#include "sql/sql.h"

typedef struct {
    Catalog catalog;
    Pipeline pipeline;
    bool omit_header;
    const char *encoding; /* of the named tables */

    const char *database;
    Names databases;
    ARRAY(const SqlTable *) tables;
    Properties named; /* the paths of stdin and --table, which every database has */
} Session;

void session_open(Session *session);

/* Does what the statement says to the catalog, and adds its queries to the pipeline. */
void session_take(Session *session, const Statement *statement);
