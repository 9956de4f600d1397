/* A table of the warehouse, as queries see it. */
#pragma once

#include "sql/catalog.h"
#include "warehouse/definition.h"

/* It has the types that `ddl` gives it, and its files are taken to be checked. Kept until exit. */
SqlTable *sql_table_of(const Definition *table);
