/* A model's query, planned over the tables of the warehouse. */
#include <fnmatch.h>

#include "bytes/hash.h"
#include "expr/parser.h"
#include "models/project.h"
#include "warehouse/key.h"
#include "warehouse/settings.h"
#include "warehouse/sql_table.h"

typedef struct {
    Catalog catalog;
    const Project *project;
    const Run *run;
    Buf method; /* what is hashed */
} Tables;

static Token token_after(const Passage *passage, Token token)
{
    return token_at(passage, token.source.s + token.source.n);
}

static bool reads_clock(const Passage *passage, Token token)
{
    if (!is_among(token.source, "now unix_timestamp"))
        return is_among(token.source, "current_date current_timestamp");
    Token next = token_after(passage, token);
    return is_word(next.source, "(") && is_word(token_after(passage, next).source, ")");
}

static void put_tokens(Buf *out, const Passage *passage)
{
    for (Token token = token_at(passage, passage->text.s); token.kind != TOKEN_END;
         token = token_after(passage, token)) {
        if (reads_clock(passage, token))
            refuse_in(passage, token.source,
                      "this cannot be a daily table: it reads the clock, so a day that is built "
                      "again would differ; write '${DAY}'");
        buf_printf(out, "%.*s ", SHOW(token.source));
    }
}

/* What the table's schema cannot tell. */
static void put_declaration(Buf *out, const SqlTable *table)
{
    ARRAY_EACH (column, &table->columns)
        put_hive_type(out, column->type);
    if (!str_starts(str(table->name), STR("ods_")))
        return;
    buf_printf(out, " %d", (int)table->storage.format);
    ARRAY_EACH (property, &table->properties)
        if (fnmatch("@(*.delim|*Char|input.regex|mapping.*|serialization.*|skip.*)", property->name,
                    FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            buf_printf(out, " %s=%s", property->name, property->value);
}

bool is_read_as_in_hive(const SqlTable *raw)
{
    bool is_nested = false;
    ARRAY_EACH (column, &raw->columns)
        is_nested |= hive_is_nested(column->type);
    return is_nested || is_read_as_lines(&raw->storage);
}

static void add_option(Names *options, const char *name, const char *value)
{
    if (value && *value)
        names_add(options, str(compose("--%s=%s", name, value)));
}

static void add_dialect(Names *options, const SqlTable *raw)
{
    const Storage *storage = &raw->storage;
    bool is_csv = storage->format == STORED_AS_CSV;
    add_option(options, "from", is_csv ? "csv" : "hive");
    if (is_csv || property_value(&raw->properties, "field.delim"))
        add_option(options, "delimiter", compose("%c", storage->delimiter));
    else if (data_width(raw) == 1) /* the whole line */
        add_option(options, "delimiter", "\001");
    if (storage->null)
        names_add(options, str(compose("--null=%s", storage->null)));
    if (storage->header_lines)
        add_option(options, "skip", compose("%zu", storage->header_lines));
}

static Storage raw_storage(const Tables *tables, const Definition *raw, const SqlTable *declared)
{
    const char *encoding = raw->schema.encoding ? raw->schema.encoding : setting("ENCODING");
    Storage storage = {.checked = true};
    if (!raw->adapter && is_read_as_in_hive(declared)) {
        storage = declared->storage;
        storage.encoding = *encoding ? encoding : NULL;
        return storage;
    }
    const char *pipelines = tables->run->pipelines;
    add_option(&storage.options, "schema",
               compose("%s/%s", pipelines ? pipelines : ".", raw->schema_path));
    add_option(&storage.options, "mask-key", is_masked(raw) ? setting("MASK_KEY_FILE") : NULL);
    if (!raw->adapter) {
        add_option(&storage.options, "encoding", encoding);
        add_dialect(&storage.options, declared);
    }
    return storage;
}

static const SqlTable *find_table(Catalog *catalog, const char *database, const char *name)
{
    (void)database;
    Tables *tables = (Tables *)catalog;
    const Statement *create = find_create(tables->project, name);
    const SqlTable *declared = create ? create->table : NULL;
    if (declared && declared->view) {
        put_tokens(&tables->method, declared->passage);
        return declared;
    }
    const Definition *definition = table_if_known(str(name));
    if (!definition)
        return NULL;
    SqlTable *table = sql_table_of(definition);
    if (declared) {
        put_declaration(&tables->method, declared);
        table->columns = declared->columns;
    }
    if (definition->raw)
        table->storage = raw_storage(tables, definition, declared ? declared : table);
    return table;
}

const char *spell_key(const Definition *table, const char *key)
{
    return strchr(key_to_place(&table->schema.partition, key_cut(key, DAY_KEY)), '=') + 1;
}

static void add_slices(Slices *slices, const SqlTable *table, const Given *input)
{
    Slice slice = {.path = input->path};
    size_t length = strlen(input->key);
    if (length)
        names_add(&slice.fields, str(spell_key(input->table, input->key)));
    if (length > DAY_KEY)
        names_add(&slice.fields, str(input->key + DAY_KEY + 1));
    if (slice.fields.n == table->keys) {
        *ARRAY_PUSH(slices) = slice;
        return;
    }
    SqlTable day = *table; /* a raw day of hours is given as its folder */
    day.keys = 1;
    Slices hours = slices_below(&day, input->path);
    ARRAY_EACH (hour, &hours) {
        Given given = {input->table, compose("%s/%s", input->key, hour->fields.name[0]),
                       hour->path};
        add_slices(slices, table, &given);
    }
}

static Slices find_slices(Catalog *catalog, const SqlTable *table)
{
    Slices slices = {0};
    ARRAY_EACH (input, &((Tables *)catalog)->run->inputs)
        if (strcmp(input->table->name, table->name) == 0)
            add_slices(&slices, table, input);
    return slices;
}

static const char *wanted_value(const Definition *table, const char *column)
{
    if (strcmp(column, "hour") == 0)
        return "'${HOUR}'";
    if (table->key_length == YEAR_KEY)
        return "year('${DAY}')";
    if (table->key_length == MONTH_KEY)
        return "'${MONTH_ID}'";
    return str_ends(str(column), STR("_id")) ? "'${DAY_ID}'" : "'${DAY}'";
}

/* The statement must write the partition that is being built, and no other. */
static void check_partition(const SqlContext *context, const ModelPlan *result, const char *key)
{
    const Insert *insert = &result->model->insert;
    const Names *columns = &result->table->schema.partition;
    Names wanted = {0}, written = {0};
    for (size_t i = 0; i < columns->n; i++)
        names_add(&wanted, str(compose("%s = %s", columns->name[i],
                                       wanted_value(result->table, columns->name[i]))));
    ARRAY_EACH (pair, &insert->partition.keys) {
        Str value =
            pair->value ? sql_constant(context, pair->value, hive_type(HIVE_STRING)) : STR("");
        names_add(&written, str(compose("%s=%.*s", pair->key, SHOW(value))));
    }
    if (strcmp(names_join(&written, "/"), key_to_place(columns, str(key))) == 0)
        return;
    if (columns->n == 0)
        refuse_in(context->passage, insert->table.source, "%s has no partitions",
                  insert->table.name);
    refuse_in(context->passage, insert->table.source,
              "this cannot be a daily table, since a build writes one partition at a time: write "
              "PARTITION (%s)",
              names_join(&wanted, ", "));
}

ModelPlan plan_model(const Definition *table, const char *key, const Run *run)
{
    Tables tables = {{find_table, find_slices}, project_for(run->day ? run->day : key), .run = run};
    ModelPlan result = {find_model(tables.project, table->name), .table = table};
    const SqlTable *target = find_table(&tables.catalog, "default", table->name);
    TableColumns columns = target->columns;
    columns.n -= target->keys;
    SqlContext context = {&tables.catalog, "default", result.model->passage, .into = &columns};
    check_partition(&context, &result, key);
    result.plan = sql_plan(&context, result.model->insert.query);
    put_tokens(&tables.method, context.passage);
    result.hash = hash_str(buf_str(&tables.method));
    buf_free(&tables.method);
    return result;
}
