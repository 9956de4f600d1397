/* A file of statements, read one at a time as Hive's command line reads it: cut at semicolons,
 * with ${variables} replaced. SET is done here, and is never handed on. */
#pragma once

#include <stdio.h>

#include "sql/parse/statement.h"

enum { MOST_STATEMENT_BYTES = 4 << 20 };

typedef struct {
    Properties own, settings; /* hivevar: and hiveconf: */
    FILE *output;             /* if set, SET NAME prints the value there */
} Variables;

/* Takes NAME=VALUE. False if there is no = in it. */
bool variable_set(Properties *variables, Str assignment);

typedef struct {
    const char *name; /* for messages */
    Str rest;
    size_t lines_read;
    char *(*as_written)(Str text); /* see Passage */
} SqlScript;

SqlScript script_of_file(const char *path, const char *name);

Statement *script_next(SqlScript *script, Variables *variables); /* NULL after the last */
