/* The grammar of FROM, and of the names of tables. */
#include "sql/parse/query.h"

/* Words that may follow a value or a table, and so cannot be its alias without AS. */
#define CLAUSES                                                                                   \
    "from where group having window qualify order sort cluster distribute limit union intersect " \
    "except minus insert select join inner left right full cross lateral on using natural as"

TableName parse_table_name(Parser *parser)
{
    const char *start = parser->next.source.s;
    char *name = lower_name(parse_name(parser)), *dot = strchr(name, '.');
    TableName table = {.name = name};
    if (accept_words(parser, ".")) {
        table = (TableName){name, lower_name(parse_name(parser)), {0}};
    } else if (dot) { /* SHOW CREATE TABLE writes `database.table` */
        *dot = '\0';
        table = (TableName){name, dot + 1, {0}};
    }
    table.source = source_since(parser, start);
    return table;
}

Names parse_names(Parser *parser)
{
    Names names = {0};
    expect_words(parser, "(");
    do
        names_add(&names, str(parse_name(parser)));
    while (accept_words(parser, ","));
    expect_words(parser, ")");
    return names;
}

bool next_is_alias(const Parser *parser)
{
    return next_is_name(parser) && !is_among(parser->next.source, CLAUSES);
}

static bool brackets_hold_query(const Parser *parser)
{
    Parser ahead = *parser;
    size_t depth = 0;
    while (depth <= MOST_NESTING && accept_words(&ahead, "("))
        depth++;
    if (!is_among(ahead.next.source, "select with from values"))
        return false;
    /* In ((SELECT ...) a JOIN b), the query is only the first table. */
    for (size_t least = depth; least > 1 && ahead.next.kind != TOKEN_END;) {
        depth += next_is(&ahead, "(");
        depth -= is_word(take_token(&ahead).source, ")");
        if (depth < least && --least && (next_is_alias(&ahead) || next_is(&ahead, "AS")))
            return false;
    }
    return true;
}

/* BUCKET 1 OUT OF 4 ON id, by Hive's hash; or 10 PERCENT, by chance. */
static Syntax *parse_sample_condition(Parser *parser)
{
    Str place = parser->next.source;
    if (!accept_words(parser, "BUCKET")) {
        Syntax *percent = parse_expression(parser);
        expect_words(parser, "PERCENT");
        Syntax *hundred = syntax_leaf(SYNTAX_NUMBER, STR("100"), place);
        Syntax *chance = syntax_call(
            "*", place, SYNTAX_LIST(syntax_call("rand", place, (SyntaxList){0}), hundred));
        return syntax_call("<", place, SYNTAX_LIST(chance, percent));
    }
    int64_t bucket = parse_count(parser);
    expect_words(parser, "OUT OF");
    int64_t buckets = parse_count(parser);
    if (bucket < 1 || bucket > buckets)
        refuse_in(parser->passage, place, "there is no such bucket");
    if (!accept_words(parser, "ON"))
        expected(parser, "ON and the columns, since tables keep no buckets");
    Syntax *hash = syntax_call("hash", place, parse_expressions(parser));
    const int64_t numbers[] = {INT32_MAX, buckets, bucket - 1};
    const char *const signs[] = {"&", "%", "="};
    for (size_t i = 0; i < COUNT(signs); i++)
        hash = syntax_call(
            signs[i], place,
            SYNTAX_LIST(
                hash, syntax_leaf(SYNTAX_NUMBER, str(format("%jd", (intmax_t)numbers[i])), place)));
    return hash;
}

static From *parse_sample(Parser *parser, const From *table)
{
    Query *query = query_new(parser);
    query->from = table;
    *ARRAY_PUSH(&query->items) =
        (SelectItem){.value = syntax_leaf(SYNTAX_STAR, STR("*"), query->source)};
    if (is_word(token_after_next(parser).source, "rows")) {
        query->limit = parse_count(parser);
        take_token(parser);
    } else {
        query->where = parse_sample_condition(parser);
    }
    expect_words(parser, ")");
    From *from = allocate(1, sizeof *from);
    *from = (From){FROM_QUERY, table->source, table->table.name, .query = query};
    return from;
}

static const From *parse_table(Parser *parser)
{
    From *from = allocate(1, sizeof *from);
    from->source = parser->next.source;
    if (next_is(parser, "VALUES (")) {
        from->kind = FROM_QUERY;
        from->query = parse_query(parser);
    } else if (!next_is(parser, "(")) {
        from->table = parse_table_name(parser);
    } else if (brackets_hold_query(parser)) {
        take_token(parser);
        from->kind = FROM_QUERY;
        from->query = parse_query(parser);
        expect_words(parser, ")");
    } else {
        take_token(parser);
        const From *joined = parse_from_clause(parser);
        expect_words(parser, ")");
        return joined;
    }
    if (accept_words(parser, "TABLESAMPLE ("))
        from = parse_sample(parser, from);
    if (accept_words(parser, "AS") || next_is_alias(parser))
        from->alias = parse_name(parser);
    if (from->alias && next_is(parser, "("))
        from->columns = parse_names(parser);
    return from;
}

const From *parse_lateral_view(Parser *parser, const From *left)
{
    From *from = allocate(1, sizeof *from);
    *from = (From){.kind = FROM_LATERAL, .left = left, .source = parser->next.source};
    from->join = accept_words(parser, "OUTER") ? LEFT_JOIN : INNER_JOIN;
    from->generator = parse_expression(parser);
    if (next_is_alias(parser))
        from->alias = parse_name(parser);
    if (accept_words(parser, "AS") || next_is_alias(parser)) {
        do
            names_add(&from->columns, str(parse_name(parser)));
        while (accept_words(parser, ","));
    }
    return from;
}

static bool accept_join(Parser *parser, JoinKind *kind)
{
    static const struct {
        const char *words;
        JoinKind kind;
    } JOINS[] = {{",", INNER_JOIN},
                 {"JOIN", INNER_JOIN},
                 {"INNER JOIN", INNER_JOIN},
                 {"CROSS JOIN", INNER_JOIN},
                 {"LEFT JOIN", LEFT_JOIN},
                 {"LEFT OUTER JOIN", LEFT_JOIN},
                 {"RIGHT JOIN", RIGHT_JOIN},
                 {"RIGHT OUTER JOIN", RIGHT_JOIN},
                 {"FULL JOIN", FULL_JOIN},
                 {"FULL OUTER JOIN", FULL_JOIN},
                 {"LEFT SEMI JOIN", SEMI_JOIN},
                 {"LEFT ANTI JOIN", ANTI_JOIN}};
    if (next_is(parser, "NATURAL") || next_is(parser, "SEMI JOIN") || next_is(parser, "ANTI JOIN"))
        refuse_in(parser->passage, parser->next.source, "%.*s JOIN is not supported",
                  SHOW(parser->next.source));
    for (size_t i = 0; i < COUNT(JOINS); i++) {
        *kind = JOINS[i].kind;
        if (accept_words(parser, JOINS[i].words))
            return true;
    }
    return false;
}

static const From *parse_join(Parser *parser, const From *left, JoinKind kind)
{
    From *from = allocate(1, sizeof *from);
    *from = (From){.kind = FROM_JOIN, .left = left, .join = kind, .source = parser->next.source};
    from->right = parse_table(parser);
    if (accept_words(parser, "ON"))
        from->condition = parse_expression(parser);
    else if (accept_words(parser, "USING"))
        from->columns = parse_names(parser);
    return from;
}

const From *parse_from_clause(Parser *parser)
{
    size_t depth = parser->depth;
    parser_descend(parser);
    const From *from = parse_table(parser);
    for (JoinKind kind;; parser_descend(parser)) {
        if (accept_words(parser, "LATERAL VIEW"))
            from = parse_lateral_view(parser, from);
        else if (accept_join(parser, &kind))
            from = parse_join(parser, from, kind);
        else
            break;
    }
    parser->depth = depth;
    return from;
}
