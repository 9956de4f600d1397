#include "hive/built.h"
#include "hive/statements.h"
#include "rows/field.h"
#include "sql/plan/term.h"

static const char *database_of(const Call *call, TableName name)
{
    return name.database ? name.database : call->database;
}

const Database *named_database(const Call *call, TableName name, Access access)
{
    const Database *database = database_find(database_of(call, name), access);
    if (!database)
        refuse(call, name.source.s ? name.source : call->statement->source, "no database %s",
               database_of(call, name));
    return database;
}

static const SqlTable *as_built(const Call *call, TableName name)
{
    return strcmp(database_of(call, name), "default") == 0 ? built_table(name.name) : NULL;
}

HiveTable *table_if_there(const Call *call, TableName name, Access access)
{
    HiveTable *table = table_open(database_of(call, name), name.name, access);
    if (!table && access == TO_WRITE && as_built(call, name))
        refuse(call, name.source,
               "the warehouse builds %s, so no statement can change it. For a table of your own "
               "with this name, use a database, or leave its subject out of SUBJECTS",
               name.name);
    return table;
}

_Noreturn static void refuse_missing(const Call *call, TableName name)
{
    refuse(call, name.source, "no table %s in database %s", name.name, database_of(call, name));
}

HiveTable *named_table(const Call *call, TableName name, Access access)
{
    HiveTable *table = table_if_there(call, name, access);
    if (!table)
        refuse_missing(call, name);
    if (table->sql.view)
        refuse(call, name.source, "%s is a view, not a table", name.name);
    return table;
}

const SqlTable *described_table(const Call *call, TableName name)
{
    const HiveTable *table = table_if_there(call, name, TO_READ);
    if (table && !table->sql.view)
        return &table->sql;
    if (!table && !as_built(call, name))
        refuse_missing(call, name);
    if (!table)
        return as_built(call, name);
    SqlTable *view = keep_zeroed(sizeof *view);
    *view = table->sql;
    SqlContext context = context_in(view->view_database, view->passage);
    view->columns = sql_plan(&context, view->view).columns;
    for (size_t i = 0; i < LESSER(table->sql.columns.n, view->columns.n); i++) {
        view->columns.item[i].name = table->sql.columns.item[i].name;
        view->columns.item[i].comment = table->sql.columns.item[i].comment;
    }
    return view;
}

SqlPlan plan_query(const Call *call, const Query *query, const TableColumns *into)
{
    SqlContext context = context_in(call->database, call->statement->passage);
    context.into = into;
    return plan_checked(&context, query);
}

/* ---- Partitions. */

Str key_field(const TableColumn *key, Str field)
{
    return term_field(term_cast(term_of_field(field), key->type));
}

static size_t key_number(const Call *call, const SqlTable *table, const KeyValue *pair)
{
    size_t i = find_column(table, pair->key);
    if (i == NOT_FOUND || i < data_width(table))
        refuse(call, call->statement->source, "%s is not a partition key of %s", pair->key,
               table->name);
    return i - data_width(table);
}

/* month = 06 is the text 06, and dt = 2021-06-01 is surely not meant as 2014. */
static Str given_field(const Call *call, const TableColumn *key, const Syntax *value)
{
    if (value->kind == SYNTAX_CALL && is_digit(*value->source.s))
        refuse(call, value->source, "put the value of %s in quotes", key->name);
    if (value->kind == SYNTAX_NUMBER && key->type->kind == HIVE_STRING)
        return value->source;
    SqlContext context = context_in(call->database, call->statement->passage);
    Str text = sql_constant(&context, value, hive_type(HIVE_STRING));
    if (is_null(text) || str_equal(text, STR("__HIVE_DEFAULT_PARTITION__")))
        return NULL_FIELD;
    Str field = key_field(key, text);
    if (is_null_or_empty(field))
        refuse(call, value->source, "the partition key %s takes a %s that is not empty, not %.*s",
               key->name, spell_type(key->type), SHOW(value->source));
    return field;
}

Str *given_keys(const Call *call, const SqlTable *table, const PartitionSpec *spec)
{
    Str *fields = allocate(table->keys + 1, sizeof *fields);
    ARRAY_EACH (pair, &spec->keys) {
        size_t i = key_number(call, table, pair);
        if (!pair->comparison)
            continue;
        if (fields[i].s || strcmp(pair->comparison, "=") != 0)
            refuse(call, pair->value->source, "give %s one value, with =", pair->key);
        fields[i] = given_field(call, &key_columns(table)[i], pair->value);
    }
    return fields;
}

const char *whole_place(const Call *call, const SqlTable *table, const PartitionSpec *spec)
{
    const Str *fields = given_keys(call, table, spec);
    const char *place = "";
    for (size_t i = 0; i < table->keys; i++) {
        const char *key = key_columns(table)[i].name;
        if (!fields[i].s)
            refuse(call, call->statement->source, "PARTITION (%s = ...) is needed for %s", key,
                   table->name);
        place = place_below(place, key, fields[i]);
    }
    return place;
}

bool place_matches(const Call *call, const SqlTable *table, const char *place,
                   const PartitionSpec *spec)
{
    Names fields = place_fields(table, place);
    bool matches = true;
    ARRAY_EACH (pair, &spec->keys) {
        size_t i = key_number(call, table, pair);
        if (!pair->comparison)
            continue;
        const TableColumn *key = &key_columns(table)[i];
        Term *stored = term_cast(term_of_field(str(fields.name[i])), key->type);
        Term *given = term_cast(term_of_field(given_field(call, key, pair->value)), key->type);
        const char *sign = strcmp(pair->comparison, "=") == 0 ? "<=>" : pair->comparison;
        matches &= term_is_true(CALL(sign, stored, given));
    }
    names_free(&fields);
    return matches;
}
