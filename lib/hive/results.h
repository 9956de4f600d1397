/* What becomes of a query's result, which is a table stream. */
#pragma once

#include <stdio.h>

#include "hive/reading.h"

const char *spool_result(const SqlPlan *plan); /* runs it; the file lasts until exit */

/* As Hive's command line prints rows. */
void print_result(const char *result, bool with_header);

/* A file of Hive's text, or of Parquet or ORC, as INSERT OVERWRITE DIRECTORY makes it. */
void write_directory_file(const char *result, const TableColumns *columns, const SqlTable *format,
                          const char *path);

/* Sorts rows into files by their last so many fields, which the files lack. `file_for` is asked
 * once for each combination of them, and gives a new file, or NULL to leave those rows out. */
typedef struct {
    size_t keys;
    const char *(*file_for)(Str fields, void *context);
    void *context;
} Routing;

void route_result(const char *result, const Routing *routing);

/* The nearest that pipehouse-schema(5) can say of these columns. */
const char *schema_type(const HiveType *type);
const char *name_unfit_for_schema(const TableColumn *columns, size_t n); /* or NULL */
void write_schema(const char *path, const TableColumn *columns, size_t n, const char *about);
