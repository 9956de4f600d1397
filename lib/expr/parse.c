#include "expr/parse.h"

/* How tightly an operator binds. */
typedef enum {
    NONE,
    OR,
    AND,
    NOT,
    COMPARISON,
    BIT_OR,
    BIT_AND,
    CONCATENATION,
    SUM,
    PRODUCT,
    BIT_XOR,
    SIGN
} Level;

static const char *const OPERATORS[SIGN] = {
    [OR] = "or",
    [AND] = "and &&",
    [COMPARISON] = "= == != <> < <= > >= <=> is not in between like rlike regexp",
    [BIT_OR] = "|",
    [BIT_AND] = "&",
    [CONCATENATION] = "||",
    [SUM] = "+ -",
    [PRODUCT] = "* / % div",
    [BIT_XOR] = "^",
};

static Syntax *parse_from(Parser *parser, Level least);

static Level level_of(Token token)
{
    for (Level level = OR; level < SIGN; level++)
        if (OPERATORS[level] && is_among(token.source, OPERATORS[level]))
            return level;
    return NONE;
}

static void parse_onto(Parser *parser, SyntaxList *list, Level least)
{
    Syntax *syntax = parse_from(parser, least);
    *ARRAY_PUSH(list) = syntax;
}

static void parse_rest_of_list(Parser *parser, SyntaxList *list)
{
    while (accept_words(parser, ","))
        parse_onto(parser, list, OR);
    if (!accept_words(parser, ")"))
        expected(parser, "a comma or )");
}

/* The call stands for all that has been taken since the start. */
static Syntax *call(Parser *parser, const char *name, const char *start, SyntaxList args)
{
    Syntax *syntax = syntax_call(name, source_since(parser, start), args);
    if (syntax->height > MOST_NESTING)
        refuse_in(parser->passage, syntax->source, TOO_DEEP);
    return syntax;
}

static const char *lower_word(const Parser *parser, Str word)
{
    return lower_name(token_text(parser->passage, (Token){TOKEN_WORD, word}).s);
}

static Syntax *parse_leaf(Parser *parser, SyntaxKind kind)
{
    Token token = take_token(parser);
    return syntax_leaf(kind, token_text(parser->passage, token), token.source);
}

/* ---- Windows. */

SortKeys parse_sort_keys(Parser *parser)
{
    SortKeys keys = {0};
    do {
        SortKey key = {.value = parse_expression(parser)};
        key.descending = !accept_words(parser, "ASC") && accept_words(parser, "DESC");
        key.nulls_last = accept_words(parser, "NULLS LAST") ||
                         (!accept_words(parser, "NULLS FIRST") && key.descending);
        *ARRAY_PUSH(&keys) = key;
    } while (accept_words(parser, ","));
    return keys;
}

static int64_t parse_bound(Parser *parser)
{
    if (accept_words(parser, "CURRENT ROW"))
        return 0;
    int64_t distance = accept_words(parser, "UNBOUNDED") ? UNBOUNDED : parse_count(parser);
    if (accept_words(parser, "PRECEDING"))
        return -distance;
    expect_words(parser, "FOLLOWING");
    return distance;
}

static void parse_frame(Parser *parser, Over *over)
{
    Str word = take_token(parser).source;
    over->frame = is_word(word, "ROWS") ? FRAME_ROWS : FRAME_RANGE;
    bool between = accept_words(parser, "BETWEEN");
    over->from = parse_bound(parser);
    if (between) {
        expect_words(parser, "AND");
        over->to = parse_bound(parser);
    }
    if (over->from > over->to || over->from == UNBOUNDED || over->to == -UNBOUNDED)
        refuse_in(parser->passage, word, "this frame ends before it begins");
}

Over *parse_over(Parser *parser)
{
    Over *over = allocate(1, sizeof *over);
    bool bracketed = accept_words(parser, "(");
    if (!bracketed ||
        (next_is_name(parser) &&
         !is_among(parser->next.source, "partition distribute cluster order sort rows range")))
        over->base = parse_name(parser);
    if (!bracketed)
        return over;
    if (accept_words(parser, "PARTITION BY") || accept_words(parser, "DISTRIBUTE BY"))
        over->by = parse_expressions(parser);
    if (accept_words(parser, "ORDER BY") || accept_words(parser, "SORT BY"))
        over->order = parse_sort_keys(parser);
    if (is_among(parser->next.source, "rows range"))
        parse_frame(parser, over);
    expect_words(parser, ")");
    return over;
}

/* ---- Operands. */

static Syntax *parse_number(Parser *parser)
{
    Str digits = take_token(parser).source, source = digits;
    while (!is_digit(digits.s[digits.n - 1]) && digits.s[digits.n - 1] != '.')
        digits.n--;
    return syntax_leaf(SYNTAX_NUMBER, str(str_copy(digits)), source);
}

static bool next_is_query(const Parser *parser)
{
    return parser->parse_query && next_is(parser, "(") &&
           is_among(token_after_next(parser).source, "select with from");
}

static Syntax *parse_subquery(Parser *parser)
{
    const char *start = take_token(parser).source.s;
    struct Query *query = parser->parse_query(parser);
    expect_words(parser, ")");
    Syntax *syntax = syntax_leaf(SYNTAX_QUERY, STR(""), source_since(parser, start));
    syntax->query = query;
    return syntax;
}

static Syntax *parse_case(Parser *parser, const char *start)
{
    SyntaxList args = {0};
    bool has_subject = !next_is(parser, "WHEN");
    if (has_subject)
        parse_onto(parser, &args, OR);
    do {
        expect_words(parser, "WHEN");
        parse_onto(parser, &args, OR);
        expect_words(parser, "THEN");
        parse_onto(parser, &args, OR);
    } while (next_is(parser, "WHEN"));
    if (accept_words(parser, "ELSE"))
        parse_onto(parser, &args, OR);
    else
        *ARRAY_PUSH(&args) = syntax_leaf(SYNTAX_NULL, STR("NULL"), parser->next.source);
    expect_words(parser, "END");
    return call(parser, has_subject ? "case of" : "case", start, args);
}

static Syntax *parse_cast(Parser *parser, const char *start)
{
    Syntax *value = parse_expression(parser);
    expect_words(parser, "AS");
    const HiveType *type = parse_type(parser);
    expect_words(parser, ")");
    return syntax_cast(value, type, source_since(parser, start));
}

static Syntax *parse_extract(Parser *parser, const char *start)
{
    Syntax *part = parse_leaf(parser, SYNTAX_STRING);
    expect_words(parser, "FROM");
    SyntaxList args = SYNTAX_LIST(part, parse_expression(parser));
    expect_words(parser, ")");
    return call(parser, "date_part", start, args);
}

#define TIME_UNITS \
    "year month week day hour minute second years months weeks days hours minutes seconds"

/* Its unit stands after the count, or with it in the quotes. */
static Syntax *parse_interval(Parser *parser, const char *start)
{
    Syntax *count = parse_from(parser, SIGN);
    Str unit = parser->next.source;
    char *space = count->kind == SYNTAX_STRING ? strrchr(count->text.s, ' ') : NULL;
    if (space && is_among(str(space + 1), TIME_UNITS)) {
        unit = str(space + 1);
        count->text.n = (size_t)(space - count->text.s);
        *space = '\0';
    } else if (!is_among(unit, TIME_UNITS)) {
        expected(parser, "YEAR, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND");
    } else {
        take_token(parser);
    }
    unit.n -= unit.s[unit.n - 1] == 's' || unit.s[unit.n - 1] == 'S';
    Syntax *singular = syntax_leaf(SYNTAX_STRING, str(lower_word(parser, unit)), count->source);
    return call(parser, "interval", start, SYNTAX_LIST(count, singular));
}

/* trim(LEADING 'x' FROM s) is ltrim(s, 'x'). */
static Syntax *parse_trim(Parser *parser, const char *start)
{
    Str side = take_token(parser).source;
    Syntax *characters = next_is(parser, "FROM") ? NULL : parse_expression(parser);
    expect_words(parser, "FROM");
    SyntaxList args = SYNTAX_LIST(parse_expression(parser), characters);
    expect_words(parser, ")");
    if (is_word(side, "both"))
        return call(parser, "trim", start, args);
    return call(parser, is_word(side, "leading") ? "ltrim" : "rtrim", start, args);
}

static Syntax *parse_call(Parser *parser, Str word)
{
    const char *name = lower_word(parser, word);
    expect_words(parser, "(");
    if (is_word(word, "cast"))
        return parse_cast(parser, word.s);
    if (is_word(word, "try_cast"))
        return call(parser, "or null", word.s, SYNTAX_LIST(parse_cast(parser, word.s)));
    if (is_word(word, "extract"))
        return parse_extract(parser, word.s);

    bool in_statement = parser->passage->file;
    if (in_statement && is_word(word, "trim") &&
        is_among(parser->next.source, "both leading trailing"))
        return parse_trim(parser, word.s);

    SyntaxList args = {0};
    bool distinct =
        in_statement && !accept_words(parser, "ALL") && accept_words(parser, "DISTINCT");
    if (!next_is(parser, ")"))
        parse_onto(parser, &args, OR);
    if (is_among(word, "substr substring") && accept_words(parser, "FROM")) {
        parse_onto(parser, &args, OR);
        if (accept_words(parser, "FOR"))
            parse_onto(parser, &args, OR);
    }
    bool skips_nulls = in_statement && accept_words(parser, "IGNORE NULLS");
    parse_rest_of_list(parser, &args);
    if (skips_nulls || (in_statement && accept_words(parser, "IGNORE NULLS")))
        *ARRAY_PUSH(&args) = syntax_leaf(SYNTAX_TRUTH, STR("true"), word);

    Syntax *syntax = call(parser, name, word.s, args);
    syntax->distinct = distinct;
    if (in_statement && accept_words(parser, "FILTER ( WHERE")) {
        syntax->filter = parse_expression(parser);
        expect_words(parser, ")");
    }
    if (in_statement && accept_words(parser, "OVER"))
        syntax->over = parse_over(parser);
    return syntax;
}

static Syntax *parse_word(Parser *parser)
{
    static const HiveType DATE = {.kind = HIVE_DATE}, TIMESTAMP = {.kind = HIVE_TIMESTAMP};
    Str word = parser->next.source;
    bool in_statement = parser->passage->file;
    if (level_of(parser->next) != NONE || is_among(word, "when then else end as") ||
        (in_statement && is_among(word, "select from where having union join on")))
        expected(parser, "a value (a column with a keyword's name needs backticks)");

    take_token(parser);
    TokenKind follows = parser->next.kind;
    if (is_word(word, "null"))
        return syntax_leaf(SYNTAX_NULL, STR("NULL"), word);
    if (is_among(word, "true false"))
        return syntax_leaf(SYNTAX_TRUTH, str(lower_word(parser, word)), word);
    if (is_word(word, "case"))
        return parse_case(parser, word.s);
    if (is_among(word, "date timestamp") && follows == TOKEN_STRING) {
        Syntax *text = parse_leaf(parser, SYNTAX_STRING);
        return syntax_cast(text, is_word(word, "date") ? &DATE : &TIMESTAMP,
                           source_since(parser, word.s));
    }
    if (is_word(word, "interval") &&
        (follows == TOKEN_STRING || follows == TOKEN_NUMBER || next_is(parser, "(")))
        return parse_interval(parser, word.s);
    if (is_word(word, "exists") && next_is_query(parser))
        return call(parser, "exists", word.s, SYNTAX_LIST(parse_subquery(parser)));
    if (next_is(parser, "("))
        return parse_call(parser, word);
    if (in_statement && is_among(word, "current_date current_timestamp"))
        return call(parser, lower_word(parser, word), word.s, (SyntaxList){0});
    return syntax_leaf(SYNTAX_COLUMN, str(str_copy(word)), word);
}

static Syntax *parse_primary(Parser *parser)
{
    const char *start = parser->next.source.s;
    if (next_is_query(parser))
        return parse_subquery(parser);
    if (accept_words(parser, "(")) {
        Syntax *inner = parse_expression(parser);
        if (!next_is(parser, ",")) {
            expect_words(parser, ")");
            return inner;
        }
        SyntaxList items = SYNTAX_LIST(inner);
        parse_rest_of_list(parser, &items);
        return call(parser, "(,)", start, items);
    }
    if (parser->passage->file && next_is(parser, "*"))
        return parse_leaf(parser, SYNTAX_STAR);
    switch (parser->next.kind) {
    case TOKEN_NUMBER:
        return parse_number(parser);
    case TOKEN_STRING:
        return parse_leaf(parser, SYNTAX_STRING);
    case TOKEN_QUOTED_NAME:
        return parse_leaf(parser, SYNTAX_COLUMN);
    case TOKEN_WORD:
        return parse_word(parser);
    default:
        expected(parser, "a value");
    }
}

/* With its subscripts and fields. */
static Syntax *parse_selection(Parser *parser)
{
    const char *start = parser->next.source.s;
    Syntax *value = parse_primary(parser);
    for (;;) {
        if (accept_words(parser, "[")) {
            Syntax *subscript = parse_expression(parser);
            expect_words(parser, "]");
            value = call(parser, "[]", start, SYNTAX_LIST(value, subscript));
        } else if (parser->passage->file && accept_words(parser, ". *")) {
            value = call(parser, "*", start, SYNTAX_LIST(value));
            value->kind = SYNTAX_STAR;
        } else if (accept_words(parser, ".")) {
            if (!next_is_name(parser))
                expected(parser, "a name");
            Syntax *field = parse_leaf(parser, SYNTAX_STRING);
            if (next_is(parser, "("))
                refuse_in(parser->passage, field->source, "no function %.*s",
                          SHOW(source_since(parser, start)));
            value = call(parser, ".", start, SYNTAX_LIST(value, field));
        } else {
            return value;
        }
    }
}

static Syntax *parse_operand(Parser *parser)
{
    static const struct {
        const char *sign, *name;
        Level level;
    } PREFIXES[] = {{"NOT", "not", NOT},
                    {"!", "not", NOT},
                    {"-", "negative", SIGN},
                    {"+", "positive", SIGN},
                    {"~", "~", SIGN}};
    const char *start = parser->next.source.s;
    for (size_t i = 0; i < COUNT(PREFIXES); i++)
        if (accept_words(parser, PREFIXES[i].sign))
            return call(parser, PREFIXES[i].name, start,
                        SYNTAX_LIST(parse_from(parser, PREFIXES[i].level)));
    return parse_selection(parser);
}

/* ---- Operators. Each is given the operand on its left, and where that starts. */

static Syntax *parse_is(Parser *parser, Syntax *left, const char *start)
{
    if (accept_words(parser, "NULL"))
        return call(parser, "isnull", start, SYNTAX_LIST(left));
    bool differs = accept_words(parser, "DISTINCT FROM");
    if (!differs && !is_among(parser->next.source, "true false"))
        expected(parser, "NULL, TRUE or FALSE");
    Syntax *right = parse_from(parser, differs ? BIT_OR : SIGN);
    Syntax *same = call(parser, "<=>", start, SYNTAX_LIST(left, right));
    return differs ? call(parser, "not", start, SYNTAX_LIST(same)) : same;
}

static Syntax *parse_in(Parser *parser, Syntax *left, const char *start)
{
    if (next_is_query(parser))
        return call(parser, "in query", start, SYNTAX_LIST(left, parse_subquery(parser)));
    expect_words(parser, "(");
    SyntaxList args = SYNTAX_LIST(left, parse_expression(parser));
    parse_rest_of_list(parser, &args);
    return call(parser, "in", start, args);
}

static Syntax *parse_binary(Parser *parser, Syntax *left, const char *start)
{
    if (accept_words(parser, "IN"))
        return parse_in(parser, left, start);
    Level level = level_of(parser->next), tighter = level + 1;
    const char *sign = lower_word(parser, take_token(parser).source);
    const char *name = level == AND ? "and" : sign;
    Syntax *right = parse_from(parser, tighter);
    if (level == SUM && is_call(right, "interval")) {
        Syntax *count = right->args.item[0];
        if (*name == '-')
            count = syntax_call("negative", right->source, SYNTAX_LIST(count));
        return call(parser, "timestampadd", start, SYNTAX_LIST(right->args.item[1], count, left));
    }
    SyntaxList args = SYNTAX_LIST(left, right);
    if (strcmp(name, "between") == 0) {
        expect_words(parser, "AND");
        parse_onto(parser, &args, tighter);
    }
    /* A chain of these is one call, so that a long one is not a deep one. */
    bool chains = level == OR || level == AND || level == CONCATENATION;
    while (chains && accept_words(parser, sign))
        parse_onto(parser, &args, tighter);
    return call(parser, name, start, args);
}

static Syntax *parse_operator(Parser *parser, Syntax *left, const char *start)
{
    bool is = accept_words(parser, "IS"), negated = accept_words(parser, "NOT");
    if (negated && !is && !is_among(parser->next.source, "in between like rlike regexp"))
        expected(parser, "IN, BETWEEN, LIKE or RLIKE");
    Syntax *syntax = is ? parse_is(parser, left, start) : parse_binary(parser, left, start);
    return negated ? call(parser, "not", start, SYNTAX_LIST(syntax)) : syntax;
}

/* An operand, and the operators after it that bind at least so tightly. */
static Syntax *parse_from(Parser *parser, Level least)
{
    const char *start = parser->next.source.s;
    parser_descend(parser);
    Syntax *syntax = parse_operand(parser);
    while (level_of(parser->next) >= least)
        syntax = parse_operator(parser, syntax, start);
    parser_ascend(parser);
    return syntax;
}

Syntax *parse_expression(Parser *parser)
{
    return parse_from(parser, OR);
}

SyntaxList parse_expressions(Parser *parser)
{
    SyntaxList list = {0};
    do
        parse_onto(parser, &list, OR);
    while (accept_words(parser, ","));
    return list;
}

Syntax *parse_whole_expression(const Passage *passage)
{
    Parser parser = parser_open(passage);
    Syntax *root = parse_expression(&parser);
    if (parser.next.kind != TOKEN_END)
        expected(&parser, "an operator or the end");
    return root;
}
