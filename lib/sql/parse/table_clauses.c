/* The grammar of a table's definition. */
#include <stdlib.h>
#include <strings.h>

#include "sql/parse/statement.h"

/* Constraints, buckets and skews change no result. */
static void skip_brackets(Parser *parser)
{
    expect_words(parser, "(");
    for (size_t depth = 1; depth; take_token(parser)) {
        if (parser->next.kind == TOKEN_END)
            expected(parser, ")");
        depth += next_is(parser, "(");
        depth -= next_is(parser, ")");
    }
}

static void skip_constraint(Parser *parser)
{
    while (parser->next.kind != TOKEN_END && !is_among(parser->next.source, ", ) comment")) {
        if (next_is(parser, "("))
            skip_brackets(parser);
        else
            take_token(parser);
    }
}

TableColumn parse_column(Parser *parser, const TableColumns *others)
{
    Str place = parser->next.source;
    TableColumn column = {.name = lower_name(parse_name(parser))};
    if (others->n == MOST_TABLE_COLUMNS)
        refuse_in(parser->passage, place, "more than the limit of %d columns", MOST_TABLE_COLUMNS);
    ARRAY_EACH (other, others)
        if (strcmp(other->name, column.name) == 0)
            refuse_in(parser->passage, place, "column %s is named twice", column.name);
    column.type = parse_type(parser);
    if (next_is(parser, "DEFAULT"))
        refuse_in(parser->passage, parser->next.source, "DEFAULT is not supported");
    if (is_among(parser->next.source, "not primary unique constraint"))
        skip_constraint(parser);
    if (accept_words(parser, "COMMENT"))
        column.comment = parse_text(parser).s;
    return column;
}

void parse_columns(Parser *parser, TableColumns *columns)
{
    expect_words(parser, "(");
    do {
        if (next_is(parser, "PRIMARY KEY") || next_is(parser, "FOREIGN KEY") ||
            next_is(parser, "CONSTRAINT")) {
            skip_constraint(parser);
        } else {
            TableColumn column = parse_column(parser, columns);
            *ARRAY_PUSH(columns) = column;
        }
    } while (accept_words(parser, ","));
    expect_words(parser, ")");
}

void parse_properties(Parser *parser, Properties *properties)
{
    expect_words(parser, "(");
    do {
        Property property = {.name = parse_text(parser).s};
        expect_words(parser, "=");
        property.value = parse_text(parser).s;
        *ARRAY_PUSH(properties) = property;
    } while (accept_words(parser, ","));
    expect_words(parser, ")");
}

/* Each of these stands for a property, as it does in Hive. */
static void parse_delimiters(Parser *parser, Properties *properties)
{
    static const Property CLAUSES[] = {{"field.delim", "FIELDS TERMINATED BY"},
                                       {"escape.delim", "ESCAPED BY"},
                                       {"collection.delim", "COLLECTION ITEMS TERMINATED BY"},
                                       {"mapkey.delim", "MAP KEYS TERMINATED BY"},
                                       {"line.delim", "LINES TERMINATED BY"},
                                       {"serialization.null.format", "NULL DEFINED AS"}};
    for (size_t i = 0; i < COUNT(CLAUSES); i++) {
        if (accept_words(parser, CLAUSES[i].value)) {
            Property property = {CLAUSES[i].name, parse_text(parser).s};
            *ARRAY_PUSH(properties) = property;
        }
    }
}

/* Takes a word of STORED AS, or the name of a Java class. */
const char *parse_format(Parser *parser, Storage *storage)
{
    static const struct {
        const char *sign;
        StoredAs format;
    } FORMATS[] = {{"json", STORED_AS_JSON},           {"opencsv", STORED_AS_CSV},
                   {"regex", STORED_AS_PATTERN},       {"multidelimit", STORED_AS_PIECES},
                   {"parquet", STORED_BY_NAME},        {"orc", STORED_BY_NAME},
                   {"sequencefile", STORED_OTHERWISE}, {"rcfile", STORED_OTHERWISE},
                   {"avro", STORED_OTHERWISE},         {"columnar", STORED_OTHERWISE}};
    Token token = take_token(parser);
    const char *name = token_text(parser->passage, token).s;
    for (size_t i = 0; i < COUNT(FORMATS); i++) {
        if (strcasestr(name, FORMATS[i].sign)) {
            storage->format = FORMATS[i].format;
            return str_copy(token.source);
        }
    }
    if (!strcasestr(name, "text") && !strcasestr(name, "lazysimple"))
        refuse_in(parser->passage, token.source, "the format %s is not supported", name);
    return str_copy(token.source);
}

const char *parse_stored_as(Parser *parser, Storage *storage)
{
    const char *start = parser->next.source.s;
    accept_words(parser, "INPUTFORMAT");
    parse_format(parser, storage);
    if (accept_words(parser, "OUTPUTFORMAT"))
        parse_text(parser);
    return str_copy(source_since(parser, start));
}

static bool parse_clause(Parser *parser, SqlTable *table)
{
    if (accept_words(parser, "COMMENT")) {
        table->comment = parse_text(parser).s;
    } else if (accept_words(parser, "PARTITIONED BY")) {
        size_t before = table->columns.n;
        parse_columns(parser, &table->columns);
        table->keys += table->columns.n - before;
    } else if (accept_words(parser, "CLUSTERED BY") || accept_words(parser, "SORTED BY") ||
               accept_words(parser, "SKEWED BY") || accept_words(parser, "ON")) {
        skip_brackets(parser);
        accept_words(parser, "STORED AS DIRECTORIES");
    } else if (accept_words(parser, "INTO")) {
        parse_count(parser);
        expect_words(parser, "BUCKETS");
    } else if (accept_words(parser, "ROW FORMAT DELIMITED")) {
        parse_delimiters(parser, &table->properties);
    } else if (accept_words(parser, "ROW FORMAT SERDE")) {
        table->serde = parse_format(parser, &table->storage);
    } else if (accept_words(parser, "STORED AS")) {
        table->stored_as = parse_stored_as(parser, &table->storage);
    } else if (accept_words(parser, "WITH SERDEPROPERTIES") ||
               accept_words(parser, "TBLPROPERTIES")) {
        parse_properties(parser, &table->properties);
    } else if (accept_words(parser, "LOCATION")) {
        table->location = parse_text(parser).s;
    } else if (next_is(parser, "STORED BY")) {
        refuse_in(parser->passage, parser->next.source, "STORED BY is not supported");
    } else {
        return false;
    }
    return true;
}

/* Hive takes a number for the code of a character, and of other text only the first. */
static char character_of(const Parser *parser, const SqlTable *table, const char *name, char usual)
{
    const char *value = property_value(&table->properties, name);
    if (!value || !*value)
        return usual;
    long code = is_digit(*value) ? strtol(value, NULL, 10) : (unsigned char)*value;
    if (code < 1 || code > 127)
        refuse_in(parser->passage, parser->next.source, "%s must be an ASCII character, not %s",
                  name, value);
    return (char)code;
}

/* The filters know neither long delimiters, nor escapes, nor other quotes than ". */
static void settle_pieces(const Parser *parser, SqlTable *table)
{
    Storage *storage = &table->storage;
    const char *whole = property_value(&table->properties, "field.delim");
    bool is_long = storage->format == STORED_AS_PIECES && whole && *whole;
    storage->boundary = is_long ? whole : format("%c", storage->delimiter);
    if (storage->format == STORED_AS_CSV && character_of(parser, table, "quoteChar", '"') != '"') {
        storage->quote = character_of(parser, table, "quoteChar", 0);
        storage->escape = '\\';
    } else if (storage->format == STORED_AS_TEXT) {
        storage->escape = character_of(parser, table, "escape.delim", 0);
    }
    if (storage->escape)
        storage->format = STORED_AS_PIECES;
}

static void settle_storage(const Parser *parser, SqlTable *table)
{
    Storage *storage = &table->storage;
    const Properties *properties = &table->properties;
    bool is_csv = storage->format == STORED_AS_CSV;
    storage->delimiter = is_csv ? ',' : '\001';
    if (storage->format != STORED_AS_PIECES)
        storage->delimiter = character_of(parser, table, is_csv ? "separatorChar" : "field.delim",
                                          storage->delimiter);
    char misspelt = character_of(parser, table, "colelction.delim", '\002'); /* Hive 2's name */
    storage->separators[0] = character_of(parser, table, "collection.delim", misspelt);
    storage->separators[1] = character_of(parser, table, "mapkey.delim", '\003');
    storage->null = property_value(properties, "serialization.null.format");
    storage->encoding = property_value(properties, "serialization.encoding");
    storage->pattern = property_value(properties, "input.regex");
    const char *header_lines = property_value(properties, "skip.header.line.count");
    storage->header_lines = header_lines ? strtoul(header_lines, NULL, 10) : 0;
    const char *footer_lines = property_value(properties, "skip.footer.line.count");
    if (footer_lines && strcmp(footer_lines, "0") != 0)
        refuse_in(parser->passage, parser->next.source, "skip.footer.line.count is not supported");
    if (storage->format == STORED_AS_PATTERN && !storage->pattern)
        refuse_in(parser->passage, parser->next.source,
                  "RegexSerDe needs the property input.regex");
    if (character_of(parser, table, "line.delim", '\n') != '\n')
        refuse_in(parser->passage, parser->next.source, "lines can end only with \\n");
    settle_pieces(parser, table);
}

void parse_table_clauses(Parser *parser, SqlTable *table)
{
    table->storage.format = STORED_AS_TEXT;
    while (parse_clause(parser, table))
        continue;
    settle_storage(parser, table);
}
