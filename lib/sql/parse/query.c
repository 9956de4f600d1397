/* The grammar of queries. */
#include "sql/parse/query.h"

Query *query_new(const Parser *parser)
{
    Query *query = allocate(1, sizeof *query);
    *query = (Query){.source = parser->next.source, .limit = NO_LIMIT};
    return query;
}

/* ---- GROUP BY. */

static void add_set(Parser *parser, Query *query, SyntaxList set)
{
    if (query->sets.n == MOST_SETS)
        refuse_in(parser->passage, parser->next.source, "more than the limit of %d grouping sets",
                  MOST_SETS);
    *ARRAY_PUSH(&query->sets) = set;
}

static SyntaxList members_of(Syntax *syntax)
{
    return is_call(syntax, "(,)") ? syntax->args : SYNTAX_LIST(syntax);
}

static void add_members(SyntaxList *set, Syntax *syntax)
{
    SyntaxList members = members_of(syntax);
    ARRAY_EACH (member, &members)
        *ARRAY_PUSH(set) = *member;
}

/* Each set has the plain keys, and some of the others. */
static void add_rollup_or_cube(Parser *parser, Query *query, bool is_cube, SyntaxList plain,
                               SyntaxList keys)
{
    if (keys.n > MOST_SET_KEYS)
        refuse_in(parser->passage, keys.item[0]->source,
                  "more than the limit of %d keys in grouping sets", MOST_SET_KEYS);
    for (uint64_t absent = 0; absent >> keys.n == 0;
         absent = is_cube ? absent + 1 : absent * 2 + 1) {
        SyntaxList set = {0};
        ARRAY_EACH (key, &plain)
            *ARRAY_PUSH(&set) = *key;
        for (size_t i = 0; i < keys.n; i++)
            if (!(absent >> (keys.n - 1 - i) & 1))
                add_members(&set, keys.item[i]);
        add_set(parser, query, set);
    }
}

static void parse_sets(Parser *parser, Query *query)
{
    expect_words(parser, "(");
    do
        add_set(parser, query,
                accept_words(parser, "( )") ? (SyntaxList){0}
                                            : members_of(parse_expression(parser)));
    while (accept_words(parser, ","));
    expect_words(parser, ")");
}

static void parse_group(Parser *parser, Query *query)
{
    SyntaxList keys =
        next_is(parser, "GROUPING SETS") ? (SyntaxList){0} : parse_expressions(parser);
    const Syntax *family = NULL;
    ARRAY_EACH (key, &keys) {
        if (!family && (is_call(*key, "rollup") || is_call(*key, "cube")))
            family = *key;
        else
            add_members(&query->group, *key);
    }
    if (family)
        add_rollup_or_cube(parser, query, is_call(family, "cube"), query->group, family->args);
    else if (accept_words(parser, "WITH ROLLUP"))
        add_rollup_or_cube(parser, query, false, (SyntaxList){0}, keys);
    else if (accept_words(parser, "WITH CUBE"))
        add_rollup_or_cube(parser, query, true, (SyntaxList){0}, keys);
    else if (accept_words(parser, "GROUPING SETS"))
        parse_sets(parser, query);
}

/* ---- SELECT. */

static SelectItem parse_item(Parser *parser)
{
    SelectItem item = {.value = parse_expression(parser)};
    if (!accept_words(parser, "AS") && !next_is_alias(parser))
        return item;
    if (next_is(parser, "("))
        item.aliases = parse_names(parser);
    else
        names_add(&item.aliases,
                  parser->next.kind == TOKEN_STRING ? parse_text(parser) : str(parse_name(parser)));
    return item;
}

/* The tab is the default, but Spark wants it said. */
static void parse_row_format(Parser *parser)
{
    if (!accept_words(parser, "ROW FORMAT"))
        return;
    Str place = parser->next.source;
    if (!accept_words(parser, "DELIMITED FIELDS TERMINATED BY") ||
        !str_equal(parse_text(parser), STR("\t")))
        refuse_in(parser->passage, place, "TRANSFORM supports only FIELDS TERMINATED BY '\\t'");
}

static const Transform *parse_transform(Parser *parser)
{
    static const HiveType STRING = {.kind = HIVE_STRING};
    Transform *transform = allocate(1, sizeof *transform);
    transform->command = parse_text(parser).s;
    if (!accept_words(parser, "AS")) {
        *ARRAY_PUSH(&transform->columns) = (TableColumn){"key", &STRING, NULL};
        *ARRAY_PUSH(&transform->columns) = (TableColumn){"value", &STRING, NULL};
        return transform;
    }
    bool bracketed = accept_words(parser, "(");
    do {
        const char *name = parse_name(parser);
        const HiveType *type = next_is_alias(parser) ? parse_type(parser) : &STRING;
        *ARRAY_PUSH(&transform->columns) = (TableColumn){name, type, NULL};
    } while (accept_words(parser, ","));
    if (bracketed)
        expect_words(parser, ")");
    parse_row_format(parser);
    return transform;
}

static void parse_items(Parser *parser, Query *query)
{
    do {
        SelectItem item = parse_item(parser);
        *ARRAY_PUSH(&query->items) = item;
    } while (accept_words(parser, ","));
    const Syntax *first = query->items.item[0].value;
    if (query->items.n > 1 || !is_call(first, "transform"))
        return;
    parse_row_format(parser);
    expect_words(parser, "USING");
    query->items.n = 0;
    ARRAY_EACH (arg, &first->args)
        *ARRAY_PUSH(&query->items) = (SelectItem){.value = *arg};
    query->transform = parse_transform(parser);
}

static Query *parse_select(Parser *parser, const From *from)
{
    Query *query = query_new(parser);
    query->from = !from && accept_words(parser, "FROM") ? parse_from_clause(parser) : from;
    expect_words(parser, "SELECT");
    query->distinct = !accept_words(parser, "ALL") && accept_words(parser, "DISTINCT");
    parse_items(parser, query);
    if (!query->from && accept_words(parser, "FROM"))
        query->from = parse_from_clause(parser);
    for (; query->from && accept_words(parser, "LATERAL VIEW"); parser_descend(parser))
        query->from = parse_lateral_view(parser, query->from);
    if (accept_words(parser, "WHERE"))
        query->where = parse_expression(parser);
    if (accept_words(parser, "GROUP BY"))
        parse_group(parser, query);
    if (accept_words(parser, "HAVING"))
        query->having = parse_expression(parser);
    for (bool more = accept_words(parser, "WINDOW"); more; more = accept_words(parser, ",")) {
        const char *name = parse_name(parser);
        expect_words(parser, "AS");
        const Over *over = parse_over(parser);
        *ARRAY_PUSH(&query->windows) = (NamedWindow){name, over};
    }
    if (accept_words(parser, "QUALIFY"))
        query->qualify = parse_expression(parser);
    return query;
}

static Query *parse_values(Parser *parser)
{
    Query *query = query_new(parser);
    query->kind = QUERY_VALUES;
    take_token(parser);
    do {
        SyntaxList row = members_of(parse_expression(parser));
        *ARRAY_PUSH(&query->rows) = row;
    } while (accept_words(parser, ","));
    return query;
}

/* ---- Set operations and order. */

static Query *query_around(const Query *inner)
{
    Query *query = allocate(1, sizeof *query);
    *query = (Query){.kind = QUERY_UNION, .source = inner->source, .limit = NO_LIMIT};
    *ARRAY_PUSH(&query->operands) = inner;
    return query;
}

static Query *parse_operand(Parser *parser, const From *from)
{
    if (next_is(parser, "VALUES"))
        return parse_values(parser);
    if (!accept_words(parser, "("))
        return parse_select(parser, from);
    Query *query = query_around(parse_query(parser));
    expect_words(parser, ")");
    return query;
}

/* As in Hive, the three operations bind alike, from left to right. */
static Query *parse_operation(Parser *parser, Query *left)
{
    Str word = take_token(parser).source;
    Query *query = query_around(left);
    if (!is_word(word, "union"))
        query->kind = is_word(word, "intersect") ? QUERY_INTERSECT : QUERY_EXCEPT;
    query->distinct = accept_words(parser, "DISTINCT") || !accept_words(parser, "ALL");
    if (query->kind == QUERY_UNION && left->kind == QUERY_UNION && left->operands.n > 1 &&
        left->distinct == query->distinct)
        query = left;
    else
        parser_descend(parser);
    const Query *right = parse_operand(parser, NULL);
    *ARRAY_PUSH(&query->operands) = right;
    return query;
}

static void parse_order(Parser *parser, Query *query)
{
    if (accept_words(parser, "DISTRIBUTE BY"))
        query->distribute = parse_expressions(parser);
    if (accept_words(parser, "ORDER BY") || accept_words(parser, "SORT BY") ||
        accept_words(parser, "CLUSTER BY"))
        query->order = parse_sort_keys(parser);
    if (!accept_words(parser, "LIMIT"))
        return;
    query->limit = parse_count(parser);
    if (accept_words(parser, ",")) {
        query->offset = query->limit;
        query->limit = parse_count(parser);
    } else if (accept_words(parser, "OFFSET")) {
        query->offset = parse_count(parser);
    }
}

Query *parse_query_from(Parser *parser, const From *from)
{
    size_t depth = parser->depth;
    parser_descend(parser);
    Query *query = parse_operand(parser, from);
    while (is_among(parser->next.source, "union intersect except minus"))
        query = parse_operation(parser, query);
    parse_order(parser, query);
    parser->depth = depth;
    return query;
}

NamedQueries parse_with(Parser *parser)
{
    NamedQueries with = {0};
    if (next_is(parser, "WITH RECURSIVE"))
        refuse_in(parser->passage, parser->next.source, "WITH RECURSIVE is not supported");
    for (bool more = accept_words(parser, "WITH"); more; more = accept_words(parser, ",")) {
        NamedQuery named = {.name = lower_name(parse_name(parser))};
        if (next_is(parser, "("))
            named.columns = parse_names(parser);
        expect_words(parser, "AS (");
        parser_descend(parser);
        named.query = parse_query(parser);
        parser_ascend(parser);
        expect_words(parser, ")");
        *ARRAY_PUSH(&with) = named;
    }
    return with;
}

Query *query_within(NamedQueries with, Query *query)
{
    if (with.n && query->with.n)
        query = query_around(query);
    if (with.n)
        query->with = with;
    return query;
}

Query *parse_query(Parser *parser)
{
    NamedQueries with = parse_with(parser);
    return query_within(with, parse_query_from(parser, NULL));
}
