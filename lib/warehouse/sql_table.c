#include "warehouse/sql_table.h"

#include "values/decimal.h"

static const HiveType *type_of_column(const Column *column)
{
    switch (column->type) {
    case TYPE_INTEGER:
        return hive_type(HIVE_BIGINT);
    case TYPE_DECIMAL:
        return hive_decimal(DECIMAL_DIGITS, column->scale);
    case TYPE_DOUBLE:
        return hive_type(HIVE_DOUBLE);
    case TYPE_BOOLEAN:
        return hive_type(HIVE_BOOLEAN);
    case TYPE_DATE:
        return hive_type(HIVE_DATE);
    case TYPE_TIME:
        return hive_type(HIVE_TIMESTAMP);
    default:
        return hive_type(HIVE_STRING);
    }
}

SqlTable *sql_table_of(const Definition *table)
{
    const Schema *schema = &table->schema;
    SqlTable *result = allocate(1, sizeof *result);
    *result = (SqlTable){"default", table->name, .keys = schema->partition.n,
                         .comment = schema->about.s, .storage.checked = true};
    for (const Column *c = schema->columns; c < schema->columns + schema->names.n; c++)
        *ARRAY_PUSH(&result->columns) =
            (TableColumn){c->name, type_of_column(c), *c->about ? c->about : NULL};
    for (size_t i = 0; i < schema->partition.n; i++)
        *ARRAY_PUSH(&result->columns) =
            (TableColumn){schema->partition.name[i], hive_type(HIVE_STRING), NULL};
    return result;
}
