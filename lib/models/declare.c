/* From CREATE TABLE to a schema. What a schema would refuse is refused here, at the statement. */
#include <ctype.h>

#include "expr/parser.h"
#include "models/project.h"
#include "rows/field.h"
#include "warehouse/lasting_memory.h"

#define PREFIX "pipehouse."
#define COLUMN_RULES "required nonempty key optional masked private"
#define TABLE_LINES "check people suppress latest"

#define refuse(create, ...) refuse_in((create)->passage, (create)->name.source, __VA_ARGS__)

static bool is_ordinary_name(const char *name)
{
    const char *c = name;
    while (isalnum((unsigned char)*c) || *c == '_' || (unsigned char)*c > 127)
        c++;
    return c > name && !*c;
}

static void put_line(Buf *out, const char *start, const char *text)
{
    buf_put(out, str(start));
    for (const char *c = text; *c; c++)
        buf_printf(out, "%c", (unsigned char)*c < ' ' ? ' ' : *c);
    buf_putc(out, '\n');
}

static Names columns_in(const Statement *create, const Property *property)
{
    const SqlTable *table = create->table;
    Names columns = {0};
    const char *text = property->value;
    for (size_t n; text += strspn(text, ", "), (n = strcspn(text, ", ")); text += n) {
        size_t i = find_column(table, keep((Str){text, n}));
        if (i >= data_width(table))
            refuse(create, "%s names no column: \"%.*s\"", property->name, (int)n, text);
        names_add(&columns, str(table->columns.item[i].name));
    }
    return columns;
}

/* What follows the prefix, or "" for a property of Hive's. */
static const char *own_name(const Statement *create, const Property *property)
{
    const char *name = lower_name(property->name);
    if (is_among(str(name), COLUMN_RULES " " TABLE_LINES))
        refuse(create, "the property '%s' is written '" PREFIX "%s'", name, name);
    if (!str_starts(str(name), STR(PREFIX)))
        return "";
    name += strlen(PREFIX);
    if (!is_among(str(name), COLUMN_RULES " " TABLE_LINES))
        refuse(create,
               "no property %s; after " PREFIX " comes one of: " COLUMN_RULES " " TABLE_LINES,
               property->name);
    return name;
}

static void put_properties(Buf *out, const Statement *create)
{
    Names seen = {0};
    ARRAY_EACH (property, &create->table->properties) {
        const char *name = own_name(create, property), *value = property->value;
        if (*name && !names_add_new(&seen, str(name)) && strcmp(name, "check") != 0)
            refuse(create, "the property %s is given twice", property->name);
        if (*name && !str_trim(str(value)).n && strcmp(name, "people") != 0)
            refuse(create, "the property %s has no value", property->name);
        if (strcmp(name, "people") == 0) {
            Names columns = columns_in(create, property);
            put_line(out, "@people ", names_join(&columns, " "));
        } else if (strcmp(name, "latest") == 0) {
            if (!is_among(str(value), "true false"))
                refuse(create, "%s is true or false", property->name);
            put_line(out, is_word(str(value), "true") ? "@latest" : "", "");
        } else if (*name && is_among(str(name), TABLE_LINES)) {
            put_line(out, compose("@%s ", name), value);
        }
    }
    names_free(&seen);
}

static bool is_raw(const Statement *create)
{
    return str_starts(str(create->name.name), STR("ods_"));
}

static void put_rules_of(Buf *out, const Statement *create, const TableColumn *column)
{
    ARRAY_EACH (property, &create->table->properties) {
        const char *name = own_name(create, property);
        if (!*name || !is_among(str(name), COLUMN_RULES))
            continue;
        Names columns = columns_in(create, property);
        if (names_find(&columns, str(column->name)) == NOT_FOUND)
            continue;
        if (is_raw(create) && is_read_as_in_hive(create->table))
            refuse(create,
                   "%s is not supported for raw files with JSON, a pattern or nested columns",
                   property->name);
        if (is_among(str(name), "masked private") && !is_raw(create))
            refuse(create, "values are masked as they are read: give %s to the raw table",
                   property->name);
        if (strcmp(name, "masked") == 0 && column->type->kind != HIVE_STRING)
            refuse(create, "the masked column %s must be a STRING", column->name);
        buf_printf(out, " %s", name);
    }
}

static void put_column(Buf *out, const Statement *create, const TableColumn *column)
{
    buf_printf(out, "%s ", column->name);
    put_hive_type(out, hive_is_nested(column->type) ? hive_type(HIVE_STRING) : column->type);
    put_rules_of(out, create, column);
    put_line(out, " -- ", column->comment ? column->comment : "");
}

static void put_partition(Buf *out, const Statement *create)
{
    const SqlTable *table = create->table;
    const TableColumn *keys = key_columns(table);
    if (table->keys == 0)
        return;
    bool is_hourly = table->keys == 2 && strcmp(keys[1].name, "hour") == 0;
    if ((table->keys > 1 && !is_hourly) ||
        is_among(str(keys[0].name), is_hourly ? "month_id year" : "hour"))
        refuse(create, "this cannot be a daily table: its partitions must be a day, a day and "
                       "hour, month_id or year. Make the other keys plain columns");
    buf_printf(out, "@partition %s%s\n", keys[0].name, is_hourly ? " hour" : "");
}

Str declare_table(const Statement *create)
{
    const SqlTable *table = create->table;
    const char *encoding = table->storage.encoding;
    Buf out = {0};
    if (!is_ordinary_name(table->name) || strlen(table->name) < 5 || table->name[3] != '_')
        refuse(create, "a table's name begins with its layer, such as ods_, dwd_ or ads_");
    if (data_width(table) == 0)
        refuse(create, "the table has no columns");
    ARRAY_EACH (column, &table->columns)
        if (!is_ordinary_name(column->name))
            refuse(create, "a column's name may have only letters, digits and _: \"%s\"",
                   column->name);
    if (table->comment)
        put_line(&out, "@about ", table->comment);
    if (is_raw(create) && encoding && !(*encoding && !strpbrk(encoding, " \t\n")))
        refuse(create, "there is no encoding \"%s\"", encoding);
    if (is_raw(create) && encoding)
        put_line(&out, "@encoding ", encoding);
    put_partition(&out, create);
    put_properties(&out, create);
    for (size_t i = 0; i < data_width(table); i++)
        put_column(&out, create, &table->columns.item[i]);
    if (!utf8_valid(buf_str(&out)))
        refuse(create, "the statement is not UTF-8 text; save the file as UTF-8");
    return buf_str(&out);
}
