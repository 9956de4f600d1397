/* The grammar of UPDATE, DELETE and MERGE. */
#include "sql/parse/forms.h"

static const char *parse_written(Parser *parser)
{
    const char *start = parser->next.source.s;
    parse_expression(parser);
    return str_copy(source_since(parser, start));
}

static void parse_changed_table(Parser *parser, Statement *statement)
{
    statement->name = parse_table_name(parser);
    bool has_alias =
        accept_words(parser, "AS") || (next_is_alias(parser) && !next_is(parser, "SET"));
    statement->merge.alias = has_alias ? parse_name(parser) : statement->name.name;
}

static void parse_assignments(Parser *parser, MergeClause *clause)
{
    expect_words(parser, "SET");
    do {
        const char *name = parse_name(parser);
        names_add(&clause->columns, str(accept_words(parser, ".") ? parse_name(parser) : name));
        expect_words(parser, "=");
        names_add(&clause->values, str(parse_written(parser)));
    } while (accept_words(parser, ","));
}

static void parse_where(Parser *parser, Statement *statement, MergeClause clause)
{
    clause.condition = accept_words(parser, "WHERE") ? parse_written(parser) : "true";
    *ARRAY_PUSH(&statement->merge.clauses) = clause;
}

void parse_update(Parser *parser, Statement *statement)
{
    MergeClause clause = {.kind = MERGE_UPDATE};
    parse_changed_table(parser, statement);
    parse_assignments(parser, &clause);
    parse_where(parser, statement, clause);
}

void parse_delete(Parser *parser, Statement *statement)
{
    parse_changed_table(parser, statement);
    parse_where(parser, statement, (MergeClause){.kind = MERGE_DELETE});
}

static MergeClause parse_when(Parser *parser)
{
    bool is_matched = !accept_words(parser, "NOT");
    expect_words(parser, "MATCHED");
    MergeClause clause = {.condition =
                              accept_words(parser, "AND") ? parse_written(parser) : "true"};
    if (is_matched && accept_words(parser, "THEN DELETE")) {
        clause.kind = MERGE_DELETE;
    } else if (is_matched) {
        expect_words(parser, "THEN UPDATE");
        parse_assignments(parser, &clause);
    } else {
        clause.kind = MERGE_INSERT;
        expect_words(parser, "THEN INSERT");
        if (next_is(parser, "("))
            clause.columns = parse_names(parser);
        expect_words(parser, "VALUES (");
        do
            names_add(&clause.values, str(parse_written(parser)));
        while (accept_words(parser, ","));
        expect_words(parser, ")");
    }
    return clause;
}

void parse_merge(Parser *parser, Statement *statement)
{
    Merge *merge = &statement->merge;
    parse_changed_table(parser, statement);
    expect_words(parser, "USING");
    const char *start = parser->next.source.s;
    const From *source = parse_from_clause(parser);
    merge->source = str_copy(source_since(parser, start));
    merge->source_alias = source->alias ? source->alias : source->table.name;
    if (!merge->source_alias || source->left)
        expected(parser, "one table after USING, or a query with a name");
    expect_words(parser, "ON");
    merge->on = parse_written(parser);
    do {
        expect_words(parser, "WHEN");
        MergeClause clause = parse_when(parser);
        *ARRAY_PUSH(&merge->clauses) = clause;
    } while (next_is(parser, "WHEN"));
}
