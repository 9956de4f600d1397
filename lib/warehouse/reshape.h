/* A retired partition keeps the columns that its table had then. It is read by name, with NULL for
 * what it lacks. */
#pragma once

#include "warehouse/definition.h"

bool has_present_columns(const Definition *table, const char *folder);

/* Writes the rows of a folder into another, with the present columns. */
void reshape(const Definition *table, const char *folder, const char *copy);

/* A schema of the same names that takes any values. A header may lack all but the columns that
 * have one of the rules in `needed`. */
void write_loose_schema(const char *path, const Schema *schema, unsigned needed);
