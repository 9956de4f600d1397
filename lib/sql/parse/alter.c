/* The grammar of ALTER. */
#include "sql/parse/forms.h"

/* It only tunes Hive, or gives a partition the columns that here all have. */
static void ignore_rest(Parser *parser, Statement *statement)
{
    statement->kind = STATEMENT_NOTHING;
    while (parser->next.kind != TOKEN_END)
        take_token(parser);
}

static void parse_column_change(Parser *parser, Statement *statement)
{
    TableColumns *columns = &statement->table->columns;
    statement->replace = accept_words(parser, "REPLACE COLUMNS");
    if (statement->replace || accept_words(parser, "ADD COLUMNS")) {
        statement->kind = STATEMENT_ADD_COLUMNS;
        parse_columns(parser, columns);
    } else {
        statement->kind = STATEMENT_CHANGE_COLUMN;
        expect_words(parser, "CHANGE");
        accept_words(parser, "COLUMN");
        statement->column = parse_name(parser);
        TableColumn column = parse_column(parser, columns);
        *ARRAY_PUSH(columns) = column;
        if (accept_words(parser, "FIRST"))
            statement->after = "";
        else if (accept_words(parser, "AFTER"))
            statement->after = parse_name(parser);
    }
    if (is_among(parser->next.source, "restrict cascade"))
        take_token(parser);
}

/* False if none follows. */
static bool parse_new_properties(Parser *parser, SqlTable *table)
{
    if (accept_words(parser, "SET FILEFORMAT")) {
        table->stored_as = parse_stored_as(parser, &table->storage);
    } else if (accept_words(parser, "SET SERDE")) {
        table->serde = parse_format(parser, &table->storage);
        if (accept_words(parser, "WITH SERDEPROPERTIES"))
            parse_properties(parser, &table->properties);
    } else if (accept_words(parser, "SET TBLPROPERTIES") ||
               accept_words(parser, "SET SERDEPROPERTIES")) {
        parse_properties(parser, &table->properties);
    } else if (accept_words(parser, "UNSET TBLPROPERTIES")) {
        accept_words(parser, "IF EXISTS");
        expect_words(parser, "(");
        do
            *ARRAY_PUSH(&table->properties) = (Property){parse_text(parser).s, NULL};
        while (accept_words(parser, ","));
        expect_words(parser, ")");
    } else {
        return false;
    }
    return true;
}

_Noreturn static void refuse_alteration(const Parser *parser, const char *before)
{
    refuse_in(parser->passage, parser->next.source, "ALTER TABLE ... %s%.*s %.*s is not supported",
              before, SHOW(parser->next.source), SHOW(token_after_next(parser).source));
}

void parse_alter_table(Parser *parser, Statement *statement)
{
    parse_subject(parser, statement);
    parse_partitions(parser, statement);
    if (accept_words(parser, "SET LOCATION")) {
        statement->kind = STATEMENT_SET_LOCATION;
        statement->table->location = parse_text(parser).s;
    } else if (is_among(parser->next.source,
                        "concatenate touch compact archive unarchive clustered skewed not") ||
               (statement->partitions.n && is_among(parser->next.source, "add change replace")) ||
               next_is(parser, "SET OWNER")) {
        ignore_rest(parser, statement);
    } else if (statement->partitions.n) {
        if (!next_is(parser, "RENAME TO PARTITION"))
            refuse_alteration(parser, "PARTITION ... ");
        statement->kind = STATEMENT_RENAME_PARTITION;
        expect_words(parser, "RENAME TO");
        parse_partitions(parser, statement);
    } else if (next_is(parser, "ADD COLUMNS") || is_among(parser->next.source, "change replace")) {
        parse_column_change(parser, statement);
    } else if (is_among(parser->next.source, "add drop")) {
        bool adds = is_word(take_token(parser).source, "add");
        statement->kind = adds ? STATEMENT_ADD_PARTITIONS : STATEMENT_DROP_PARTITIONS;
        parse_existence(parser, statement);
        if (!next_is(parser, "PARTITION"))
            expected(parser, "PARTITION");
        parse_partitions(parser, statement);
        accept_words(parser, "PURGE");
    } else if (parse_new_properties(parser, statement->table)) {
        statement->kind = STATEMENT_SET_PROPERTIES;
    } else if (accept_words(parser, "RENAME TO")) {
        statement->kind = STATEMENT_RENAME;
        statement->other = parse_table_name(parser);
    } else if (accept_words(parser, "RECOVER PARTITIONS")) {
        statement->kind = STATEMENT_REPAIR;
        statement->adds_found = true;
    } else {
        refuse_alteration(parser, "");
    }
}

void parse_alter_database(Parser *parser, Statement *statement)
{
    parse_database(parser, statement);
    if (!next_is(parser, "SET OWNER"))
        expect_words(parser, "SET DBPROPERTIES");
    ignore_rest(parser, statement);
}

void parse_alter_view(Parser *parser, Statement *statement)
{
    statement->is_view = statement->replace = true;
    parse_subject(parser, statement);
    if (accept_words(parser, "RENAME TO")) {
        statement->kind = STATEMENT_RENAME;
        statement->other = parse_table_name(parser);
    } else if (accept_words(parser, "AS")) {
        statement->table->view = parse_query(parser);
    } else if (is_among(parser->next.source, "set rebuild enable disable")) {
        ignore_rest(parser, statement);
    } else {
        expected(parser, "AS or RENAME TO");
    }
}
