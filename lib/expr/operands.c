/* The grammar of operands. */
#include "expr/grammar.h"

static Syntax *parse_leaf(Parser *parser, SyntaxKind kind)
{
    Token token = take_token(parser);
    return syntax_leaf(kind, token_text(parser->passage, token), token.source);
}

static Syntax *parse_number(Parser *parser)
{
    Str digits = take_token(parser).source, source = digits;
    while (!is_digit(digits.s[digits.n - 1]) && digits.s[digits.n - 1] != '.')
        digits.n--;
    return syntax_leaf(SYNTAX_NUMBER, str(str_copy(digits)), source);
}

bool next_is_query(const Parser *parser)
{
    return parser->parse_query && next_is(parser, "(") &&
           is_among(token_after_next(parser).source, "select with from");
}

Syntax *parse_subquery(Parser *parser)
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
    return call_since(parser, has_subject ? "case of" : "case", start, args);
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
    return call_since(parser, "date_part", start, args);
}

#define TIME_UNITS \
    "year month week day hour minute second years months weeks days hours minutes seconds"

/* Its unit stands after the count, or with it in the quotes. */
static Syntax *parse_interval(Parser *parser, const char *start)
{
    Syntax *count = parse_above(parser, SIGN);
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
    return call_since(parser, "interval", start, SYNTAX_LIST(count, singular));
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
        return call_since(parser, "trim", start, args);
    return call_since(parser, is_word(side, "leading") ? "ltrim" : "rtrim", start, args);
}

static Syntax *parse_call(Parser *parser, Str word)
{
    const char *name = lower_word(parser, word);
    expect_words(parser, "(");
    if (is_word(word, "cast"))
        return parse_cast(parser, word.s);
    if (is_word(word, "try_cast"))
        return call_since(parser, "or null", word.s, SYNTAX_LIST(parse_cast(parser, word.s)));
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

    Syntax *syntax = call_since(parser, name, word.s, args);
    syntax->distinct = distinct;
    if (in_statement && accept_words(parser, "FILTER ( WHERE")) {
        syntax->filter = parse_expression(parser);
        expect_words(parser, ")");
    }
    if (parser->parse_over && accept_words(parser, "OVER"))
        syntax->over = parser->parse_over(parser);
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
        return call_since(parser, "exists", word.s, SYNTAX_LIST(parse_subquery(parser)));
    if (next_is(parser, "("))
        return parse_call(parser, word);
    if (in_statement && is_among(word, "current_date current_timestamp"))
        return call_since(parser, lower_word(parser, word), word.s, (SyntaxList){0});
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
        return call_since(parser, "(,)", start, items);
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
            value = call_since(parser, "[]", start, SYNTAX_LIST(value, subscript));
        } else if (parser->passage->file && accept_words(parser, ". *")) {
            value = call_since(parser, "*", start, SYNTAX_LIST(value));
            value->kind = SYNTAX_STAR;
        } else if (accept_words(parser, ".")) {
            if (!next_is_name(parser))
                expected(parser, "a name");
            Syntax *field = parse_leaf(parser, SYNTAX_STRING);
            if (next_is(parser, "("))
                refuse_in(parser->passage, field->source, "no function %.*s",
                          SHOW(source_since(parser, start)));
            value = call_since(parser, ".", start, SYNTAX_LIST(value, field));
        } else {
            return value;
        }
    }
}

Syntax *parse_prefixed(Parser *parser)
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
            return call_since(parser, PREFIXES[i].name, start,
                              SYNTAX_LIST(parse_above(parser, PREFIXES[i].level)));
    return parse_selection(parser);
}
