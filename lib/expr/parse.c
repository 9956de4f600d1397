/* The grammar of operators. */
#include "expr/grammar.h"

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

Level level_of(Token token)
{
    for (Level level = OR; level < SIGN; level++)
        if (OPERATORS[level] && is_among(token.source, OPERATORS[level]))
            return level;
    return NONE;
}

void parse_onto(Parser *parser, SyntaxList *list, Level least)
{
    Syntax *syntax = parse_above(parser, least);
    *ARRAY_PUSH(list) = syntax;
}

void parse_rest_of_list(Parser *parser, SyntaxList *list)
{
    while (accept_words(parser, ","))
        parse_onto(parser, list, OR);
    if (!accept_words(parser, ")"))
        expected(parser, "a comma or )");
}

Syntax *call_since(Parser *parser, const char *name, const char *start, SyntaxList args)
{
    Syntax *syntax = syntax_call(name, source_since(parser, start), args);
    if (syntax->height > MOST_NESTING)
        refuse_in(parser->passage, syntax->source, TOO_DEEP);
    return syntax;
}

const char *lower_word(const Parser *parser, Str word)
{
    return lower_name(token_text(parser->passage, (Token){TOKEN_WORD, word}).s);
}

/* ---- Operators. Each is given the operand on its left, and where that starts. */

static Syntax *parse_is(Parser *parser, Syntax *left, const char *start)
{
    if (accept_words(parser, "NULL"))
        return call_since(parser, "isnull", start, SYNTAX_LIST(left));
    bool differs = accept_words(parser, "DISTINCT FROM");
    if (!differs && !is_among(parser->next.source, "true false"))
        expected(parser, "NULL, TRUE or FALSE");
    Syntax *right = parse_above(parser, differs ? BIT_OR : SIGN);
    Syntax *same = call_since(parser, "<=>", start, SYNTAX_LIST(left, right));
    return differs ? call_since(parser, "not", start, SYNTAX_LIST(same)) : same;
}

static Syntax *parse_in(Parser *parser, Syntax *left, const char *start)
{
    if (next_is_query(parser))
        return call_since(parser, "in query", start, SYNTAX_LIST(left, parse_subquery(parser)));
    expect_words(parser, "(");
    SyntaxList args = SYNTAX_LIST(left, parse_expression(parser));
    parse_rest_of_list(parser, &args);
    return call_since(parser, "in", start, args);
}

static Syntax *parse_binary(Parser *parser, Syntax *left, const char *start)
{
    if (accept_words(parser, "IN"))
        return parse_in(parser, left, start);
    Level level = level_of(parser->next), tighter = level + 1;
    const char *sign = lower_word(parser, take_token(parser).source);
    const char *name = level == AND ? "and" : sign;
    Syntax *right = parse_above(parser, tighter);
    if (level == SUM && is_call(right, "interval")) {
        Syntax *count = right->args.item[0];
        if (*name == '-')
            count = syntax_call("negative", right->source, SYNTAX_LIST(count));
        return call_since(parser, "timestampadd", start,
                          SYNTAX_LIST(right->args.item[1], count, left));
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
    return call_since(parser, name, start, args);
}

static Syntax *parse_operator(Parser *parser, Syntax *left, const char *start)
{
    bool is = accept_words(parser, "IS"), negated = accept_words(parser, "NOT");
    if (negated && !is && !is_among(parser->next.source, "in between like rlike regexp"))
        expected(parser, "IN, BETWEEN, LIKE or RLIKE");
    Syntax *syntax = is ? parse_is(parser, left, start) : parse_binary(parser, left, start);
    return negated ? call_since(parser, "not", start, SYNTAX_LIST(syntax)) : syntax;
}

Syntax *parse_above(Parser *parser, Level least)
{
    const char *start = parser->next.source.s;
    parser_descend(parser);
    Syntax *syntax = parse_prefixed(parser);
    while (level_of(parser->next) >= least)
        syntax = parse_operator(parser, syntax, start);
    parser_ascend(parser);
    return syntax;
}

Syntax *parse_expression(Parser *parser)
{
    return parse_above(parser, OR);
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
