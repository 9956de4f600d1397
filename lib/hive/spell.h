/* Definitions as HiveQL, and back. All text is kept until exit. */
#pragma once

#include "sql/parse/statement.h"

const char *quoted_name(const char *name);
const char *quoted_text(const char *text);
const char *spell_type(const HiveType *type);

/* (`id` bigint, `name` string) */
const char *spell_columns(const TableColumn *columns, size_t n);
TableColumns read_columns(const char *text, const char *file);

const char *spell_definition(const SqlTable *table); /* its CREATE statement */
Statement *read_statement(const char *text, const char *file);

static inline size_t data_width(const SqlTable *table)
{
    return table->columns.n - table->keys;
}

static inline const TableColumn *key_columns(const SqlTable *table)
{
    return table->columns.item + data_width(table);
}

size_t find_column(const SqlTable *table, const char *name); /* or NOT_FOUND */
