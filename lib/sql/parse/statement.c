/* The grammar of statements. */
#include "sql/parse/forms.h"

static PartitionSpec parse_partition(Parser *parser)
{
    PartitionSpec spec = {0};
    expect_words(parser, "PARTITION (");
    do {
        KeyValue pair = {.key = lower_name(parse_name(parser))};
        if (is_among(parser->next.source, "= < <= > >= <> !=")) {
            pair.comparison = str_copy(take_token(parser).source);
            pair.value = parse_expression(parser);
        }
        *ARRAY_PUSH(&spec.keys) = pair;
    } while (accept_words(parser, ","));
    expect_words(parser, ")");
    if (accept_words(parser, "LOCATION"))
        spec.location = parse_text(parser).s;
    return spec;
}

void parse_partitions(Parser *parser, Statement *statement)
{
    for (; next_is(parser, "PARTITION"); accept_words(parser, ",")) {
        PartitionSpec spec = parse_partition(parser);
        *ARRAY_PUSH(&statement->partitions) = spec;
    }
}

/* ---- Rows. */

static void parse_target(Parser *parser, Insert *insert)
{
    accept_words(parser, "TABLE");
    insert->table = parse_table_name(parser);
    if (next_is(parser, "PARTITION"))
        insert->partition = parse_partition(parser);
}

static Insert parse_insert(Parser *parser)
{
    Insert insert = {.overwrite = accept_words(parser, "OVERWRITE")};
    if (!insert.overwrite)
        expect_words(parser, "INTO");
    insert.local = accept_words(parser, "LOCAL DIRECTORY");
    if (insert.local || accept_words(parser, "DIRECTORY")) {
        SqlTable *directory = allocate(1, sizeof *directory);
        insert.path = parse_text(parser).s;
        parse_table_clauses(parser, directory);
        insert.format = directory;
        return insert;
    }
    parse_target(parser, &insert);
    insert.if_not_exists = accept_words(parser, "IF NOT EXISTS");
    if (next_is(parser, "(") && !is_among(token_after_next(parser).source, "select with from ("))
        insert.columns = parse_names(parser);
    return insert;
}

static void parse_query_or_inserts(Parser *parser, Statement *statement)
{
    NamedQueries with = parse_with(parser);
    const From *from = accept_words(parser, "FROM") ? parse_from_clause(parser) : NULL;
    statement->kind = next_is(parser, "INSERT") ? STATEMENT_INSERT : STATEMENT_QUERY;
    if (statement->kind == STATEMENT_QUERY)
        statement->query = query_within(with, parse_query_from(parser, from));
    while (statement->kind == STATEMENT_INSERT && next_is(parser, "INSERT")) {
        statement->source = take_token(parser).source;
        Insert insert = parse_insert(parser);
        insert.query =
            query_within(with, from ? parse_query_from(parser, from) : parse_query(parser));
        *ARRAY_PUSH(&statement->inserts) = insert;
    }
}

static void parse_load(Parser *parser, Statement *statement)
{
    Insert load = {.local = accept_words(parser, "LOCAL")};
    expect_words(parser, "INPATH");
    load.path = parse_text(parser).s;
    load.overwrite = accept_words(parser, "OVERWRITE");
    expect_words(parser, "INTO");
    parse_target(parser, &load);
    *ARRAY_PUSH(&statement->inserts) = load;
}

/* ---- Databases, tables and views. */

void parse_existence(Parser *parser, Statement *statement)
{
    statement->if_possible =
        accept_words(parser, "IF NOT EXISTS") || accept_words(parser, "IF EXISTS");
}

void parse_database(Parser *parser, Statement *statement)
{
    parse_existence(parser, statement);
    statement->name.source = parser->next.source;
    statement->name.database = lower_name(parse_name(parser));
    statement->cascade = !accept_words(parser, "RESTRICT") && accept_words(parser, "CASCADE");
    while (is_among(parser->next.source, "comment location")) {
        bool is_comment = is_word(take_token(parser).source, "comment");
        *(is_comment ? &statement->table->comment : &statement->table->location) =
            parse_text(parser).s;
    }
    if (accept_words(parser, "WITH DBPROPERTIES"))
        parse_properties(parser, &statement->table->properties);
}

void parse_subject(Parser *parser, Statement *statement)
{
    parse_existence(parser, statement);
    statement->name = parse_table_name(parser);
    statement->table->name = statement->name.name;
}

static void parse_table_and_partitions(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    parse_partitions(parser, statement);
    accept_words(parser, "PURGE");
}

static void parse_view_columns(Parser *parser, SqlTable *view)
{
    do {
        TableColumn column = {.name = parse_name(parser)};
        if (accept_words(parser, "COMMENT"))
            column.comment = parse_text(parser).s;
        *ARRAY_PUSH(&view->columns) = column;
    } while (accept_words(parser, ","));
    expect_words(parser, ")");
}

static void parse_create(Parser *parser, Statement *statement)
{
    SqlTable *table = statement->table;
    statement->replace = accept_words(parser, "OR REPLACE");
    table->temporary = accept_words(parser, "TEMPORARY");
    table->external = accept_words(parser, "EXTERNAL");
    if (accept_words(parser, "FUNCTION")) {
        TableName name = parse_table_name(parser);
        refuse_in(
            parser->passage, name.source,
            "the Java function %s is not supported; pipehouse hive can run a command in its place, with TRANSFORM ... USING",
            name.name);
    }
    statement->is_view = accept_words(parser, "VIEW") || accept_words(parser, "MATERIALIZED VIEW");
    if (!statement->is_view && !accept_words(parser, "TABLE") &&
        !accept_words(parser, "TRANSACTIONAL TABLE"))
        refuse_in(parser->passage, parser->next.source, "CREATE %.*s is not supported",
                  SHOW(parser->next.source));
    parse_subject(parser, statement);
    if (statement->is_view && accept_words(parser, "("))
        parse_view_columns(parser, table);
    else if (next_is(parser, "("))
        parse_columns(parser, &table->columns);
    else if (accept_words(parser, "LIKE"))
        statement->other = parse_table_name(parser);
    parse_table_clauses(parser, table);
    if (!statement->is_view && (table->columns.n > table->keys || statement->other.name))
        return;
    if (table->keys)
        expected(parser, "columns before PARTITIONED BY");
    expect_words(parser, "AS");
    *(statement->is_view ? &table->view : &statement->query) = parse_query(parser);
}

static void parse_drop_view(Parser *parser, Statement *statement)
{
    statement->is_view = true;
    parse_subject(parser, statement);
}

static void parse_repair(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    statement->adds_found = !next_is(parser, "DROP");
    statement->drops_missing = is_among(parser->next.source, "drop sync");
    if (is_among(parser->next.source, "add drop sync")) {
        take_token(parser);
        expect_words(parser, "PARTITIONS");
    }
}

static void parse_macro(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    if (!accept_words(parser, "( )"))
        parse_columns(parser, &statement->table->columns);
    statement->body = parse_expression(parser);
}

/* ---- SHOW, DESCRIBE and the commands of Hive's shell. */

static void parse_listing(Parser *parser, Statement *statement)
{
    if (accept_words(parser, "IN") || accept_words(parser, "FROM"))
        statement->name.database = lower_name(parse_name(parser));
    if (accept_words(parser, "LIKE") || parser->next.kind == TOKEN_STRING)
        statement->pattern = parse_text(parser).s;
}

static void parse_view_listing(Parser *parser, Statement *statement)
{
    statement->is_view = true;
    parse_listing(parser, statement);
}

static void parse_column_listing(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    parse_listing(parser, statement);
}

static void parse_property_listing(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    if (accept_words(parser, "(")) {
        statement->pattern = parse_text(parser).s;
        expect_words(parser, ")");
    }
}

static void parse_description(Parser *parser, Statement *statement)
{
    if (accept_words(parser, "DATABASE") || accept_words(parser, "SCHEMA")) {
        statement->kind = STATEMENT_DESCRIBE_DATABASE;
        accept_words(parser, "EXTENDED");
        parse_database(parser, statement);
        return;
    }
    statement->in_detail = accept_words(parser, "FORMATTED") || accept_words(parser, "EXTENDED");
    parse_table_and_partitions(parser, statement);
    if (parser->next.kind != TOKEN_END)
        statement->column = parse_name(parser);
}

static void parse_explained(Parser *parser, Statement *statement)
{
    if (is_among(parser->next.source, "extended formatted"))
        take_token(parser);
    parse_query_or_inserts(parser, statement);
    if (statement->inserts.n > 1)
        refuse_in(parser->passage, statement->source, "EXPLAIN takes one query");
    if (statement->inserts.n)
        statement->query = statement->inserts.item->query;
    statement->kind = STATEMENT_EXPLAIN;
}

/* They are not tokens, and need no quotes. */
static void parse_paths(Parser *parser, Statement *statement)
{
    const char *between = " \t\r\n'\"";
    for (const char *rest = parser->end; *(rest += strspn(rest, between));
         rest += strcspn(rest, between))
        names_add(&statement->paths, (Str){rest, strcspn(rest, between)});
    if (!statement->paths.n)
        expected(parser, "a file");
    parser->next.kind = TOKEN_END;
}

typedef struct {
    const char *words;
    StatementKind kind;
    void (*parse_rest)(Parser *parser, Statement *statement); /* NULL if the rest is of no use */
} Form;

static const Form FORMS[] = {
    {"USE", STATEMENT_USE, parse_database},
    {"CREATE DATABASE", STATEMENT_CREATE_DATABASE, parse_database},
    {"CREATE SCHEMA", STATEMENT_CREATE_DATABASE, parse_database},
    {"CREATE TEMPORARY MACRO", STATEMENT_MACRO, parse_macro},
    {"CREATE INDEX", STATEMENT_NOTHING, NULL},
    {"CREATE", STATEMENT_CREATE, parse_create},
    {"DROP DATABASE", STATEMENT_DROP_DATABASE, parse_database},
    {"DROP SCHEMA", STATEMENT_DROP_DATABASE, parse_database},
    {"DROP TABLE", STATEMENT_DROP, parse_table_and_partitions},
    {"DROP VIEW", STATEMENT_DROP, parse_drop_view},
    {"DROP MATERIALIZED VIEW", STATEMENT_DROP, parse_drop_view},
    {"DROP TEMPORARY MACRO", STATEMENT_MACRO, parse_subject},
    {"TRUNCATE TABLE", STATEMENT_TRUNCATE, parse_table_and_partitions},
    {"TRUNCATE", STATEMENT_TRUNCATE, parse_table_and_partitions},
    {"ALTER DATABASE", STATEMENT_NOTHING, parse_alter_database},
    {"ALTER VIEW", STATEMENT_CREATE, parse_alter_view},
    {"ALTER MATERIALIZED VIEW", STATEMENT_CREATE, parse_alter_view},
    {"ALTER TABLE", STATEMENT_NOTHING, parse_alter_table},
    {"MSCK REPAIR TABLE", STATEMENT_REPAIR, parse_repair},
    {"LOAD DATA", STATEMENT_LOAD, parse_load},
    {"UPDATE", STATEMENT_MERGE, parse_update},
    {"DELETE FROM", STATEMENT_MERGE, parse_delete},
    {"MERGE INTO", STATEMENT_MERGE, parse_merge},
    {"SHOW DATABASES", STATEMENT_SHOW_DATABASES, parse_listing},
    {"SHOW SCHEMAS", STATEMENT_SHOW_DATABASES, parse_listing},
    {"SHOW TABLES", STATEMENT_SHOW_TABLES, parse_listing},
    {"SHOW PARTITIONS", STATEMENT_SHOW_PARTITIONS, parse_table_and_partitions},
    {"SHOW COLUMNS IN", STATEMENT_SHOW_COLUMNS, parse_column_listing},
    {"SHOW COLUMNS FROM", STATEMENT_SHOW_COLUMNS, parse_column_listing},
    {"SHOW CREATE TABLE", STATEMENT_SHOW_CREATE, parse_subject},
    {"SHOW VIEWS", STATEMENT_SHOW_TABLES, parse_view_listing},
    {"SHOW TBLPROPERTIES", STATEMENT_SHOW_PROPERTIES, parse_property_listing},
    {"DESCRIBE", STATEMENT_DESCRIBE, parse_description},
    {"DESC", STATEMENT_DESCRIBE, parse_description},
    {"EXPLAIN", STATEMENT_EXPLAIN, parse_explained},
    {"ADD FILE", STATEMENT_ADD_FILES, parse_paths},
    {"ADD FILES", STATEMENT_ADD_FILES, parse_paths},
    {"SOURCE", STATEMENT_SOURCE, parse_paths},
    {"DFS", STATEMENT_DFS, parse_paths},
    {"EXIT", STATEMENT_EXIT, NULL},
    {"QUIT", STATEMENT_EXIT, NULL},
    {"DROP FUNCTION", STATEMENT_NOTHING, NULL},
    {"ALTER INDEX", STATEMENT_NOTHING, NULL},
    {"DROP INDEX", STATEMENT_NOTHING, NULL},
    {"REFRESH", STATEMENT_NOTHING, NULL},
    {"MSCK TABLE", STATEMENT_NOTHING, NULL},
    {"LIST", STATEMENT_NOTHING, NULL},
    {"DELETE JAR", STATEMENT_NOTHING, NULL},
    {"RELOAD", STATEMENT_NOTHING, NULL},
    {"ANALYZE TABLE", STATEMENT_NOTHING, NULL},
    {"ADD", STATEMENT_NOTHING, NULL},
    {"RESET", STATEMENT_NOTHING, NULL},
    {"DROP TEMPORARY FUNCTION", STATEMENT_NOTHING, NULL},
};

Statement *parse_statement(const Passage *passage)
{
    Parser parser = parser_open(passage);
    parser.parse_query = parse_query;
    parser.parse_over = parse_over;
    Statement *statement = allocate(1, sizeof *statement);
    *statement = (Statement){
        .passage = passage, .source = parser.next.source, .table = allocate(1, sizeof(SqlTable))};
    statement->table->passage = passage;

    const Form *form = FORMS;
    while (form < FORMS + COUNT(FORMS) && !accept_words(&parser, form->words))
        form++;
    if (form < FORMS + COUNT(FORMS)) {
        statement->kind = form->kind;
        statement->source = source_since(&parser, statement->source.s);
        if (!form->parse_rest)
            return statement;
        form->parse_rest(&parser, statement);
    } else if (is_among(parser.next.source, "select with from insert values (")) {
        parse_query_or_inserts(&parser, statement);
    } else if (is_among(parser.next.source, "show alter drop")) {
        refuse_in(passage, statement->source, "%.*s %.*s is not supported", SHOW(statement->source),
                  SHOW(token_after_next(&parser).source));
    } else {
        refuse_in(passage, statement->source, "a statement that begins with %.*s is not supported",
                  SHOW(statement->source));
    }
    if (parser.next.kind != TOKEN_END)
        expected(&parser, "the end of the statement");
    return statement;
}
