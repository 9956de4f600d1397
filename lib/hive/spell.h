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
