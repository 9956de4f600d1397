#include "expr/parse.h"

#include <stdlib.h>

#include "expr/functions.h"
#include "expr/token.h"

/* How tightly an operator binds. */
typedef enum { NONE, OR, AND, NOT, COMPARISON, CONCATENATION, SUM, PRODUCT, SIGN } Level;

static const struct {
    const char *name;
    Level level;
} OPERATORS[] = {
    {"or", OR},
    {"and", AND},
    {"=", COMPARISON},
    {"==", COMPARISON},
    {"!=", COMPARISON},
    {"<>", COMPARISON},
    {"<", COMPARISON},
    {"<=", COMPARISON},
    {">", COMPARISON},
    {">=", COMPARISON},
    {"<=>", COMPARISON},
    {"is", COMPARISON},
    {"not", COMPARISON},
    {"in", COMPARISON},
    {"between", COMPARISON},
    {"like", COMPARISON},
    {"rlike", COMPARISON},
    {"regexp", COMPARISON},
    {"||", CONCATENATION},
    {"+", SUM},
    {"-", SUM},
    {"*", PRODUCT},
    {"/", PRODUCT},
    {"%", PRODUCT},
    {"div", PRODUCT},
};

typedef struct {
    Program *program;
    Token next;
    const char *end; /* of what has been taken */
    size_t depth;
} Parser;

static Node *parse_from(Parser *parser, Level least);

static Token take(Parser *parser)
{
    Token token = parser->next;
    parser->end = token.source.s + token.source.n;
    parser->next = token_at(parser->program, parser->end);
    return token;
}

static bool next_is(const Parser *parser, const char *word)
{
    return is_word(parser->next.source, word);
}

static bool accept(Parser *parser, const char *word)
{
    if (!next_is(parser, word))
        return false;
    take(parser);
    return true;
}

_Noreturn static void expected(const Parser *parser, const char *what)
{
    Str found = parser->next.source;
    if (parser->next.kind == TOKEN_END)
        refuse(parser->program, found, "expected %s, but the expression ends", what);
    refuse(parser->program, found, "expected %s, not %.*s", what, SHOW(found));
}

static void expect(Parser *parser, const char *word)
{
    if (!accept(parser, word))
        expected(parser, word);
}

static Level level_of(Token token)
{
    for (size_t i = 0; i < COUNT(OPERATORS); i++)
        if (is_word(token.source, OPERATORS[i].name))
            return OPERATORS[i].level;
    return NONE;
}

static Str source_since(const Parser *parser, const char *start)
{
    return (Str){start, (size_t)(parser->end - start)};
}

static NodeList list_of(Node *first)
{
    NodeList list = {0};
    *ARRAY_PUSH(&list) = first;
    return list;
}

static void parse_onto(Parser *parser, NodeList *list, Level least)
{
    Node *node = parse_from(parser, least);
    *ARRAY_PUSH(list) = node;
}

/* In brackets, with commas between. */
static void parse_list_onto(Parser *parser, NodeList *list)
{
    expect(parser, "(");
    do
        parse_onto(parser, list, OR);
    while (accept(parser, ","));
    if (!accept(parser, ")"))
        expected(parser, "a comma or )");
}

/* The call stands for all that has been taken since the start. */
static Node *call(Parser *parser, Str name, const char *start, NodeList args)
{
    return call_function(parser->program, find_function(name), source_since(parser, start), args);
}

/* ---- Operands. */

static Node *parse_number(Parser *parser)
{
    if (parser->next.kind != TOKEN_NUMBER)
        expected(parser, "a number");
    Value value;
    Str source = take(parser).source;
    const char *reason = decimal_parse(source, &value.number);
    if (reason)
        refuse(parser->program, source, "%.*s %s", SHOW(source), reason);
    return node_constant(source, NUMBER, value);
}

static Node *parse_string(Parser *parser)
{
    Token token = take(parser);
    Node *node = node_constant(token.source, TEXT, (Value){0});
    put_unquoted(&node->constant_text, parser->program, token);
    node->constant.text = buf_str(&node->constant_text);
    return node;
}

static Node *parse_quoted_name(Parser *parser)
{
    Token token = take(parser);
    Buf name = {0};
    put_unquoted(&name, parser->program, token);
    Node *node = node_column(parser->program, token.source, buf_str(&name));
    buf_free(&name);
    return node;
}

static Node *parse_case(Parser *parser, const char *start)
{
    NodeList args = {0};
    bool has_subject = !next_is(parser, "WHEN");
    if (has_subject)
        parse_onto(parser, &args, OR);
    do {
        expect(parser, "WHEN");
        parse_onto(parser, &args, OR);
        expect(parser, "THEN");
        parse_onto(parser, &args, OR);
    } while (next_is(parser, "WHEN"));
    if (accept(parser, "ELSE"))
        parse_onto(parser, &args, OR);
    else
        *ARRAY_PUSH(&args) = node_null(parser->next.source);
    expect(parser, "END");
    return call(parser, has_subject ? STR("case of") : STR("case"), start, args);
}

static const Function *parse_type(Parser *parser)
{
    char *name = format("as %.*s", SHOW(parser->next.source));
    const Function *cast = find_function(str(name));
    free(name);
    if (!cast)
        expected(parser, "a type: decimal, decimal(P,S), int, bigint, string, date or timestamp");
    take(parser);
    return cast;
}

static Node *parse_cast(Parser *parser, const char *start)
{
    expect(parser, "(");
    NodeList args = list_of(parse_from(parser, OR));
    expect(parser, "AS");
    const Function *cast = parse_type(parser);
    if (cast->most > 1 && accept(parser, "(")) {
        *ARRAY_PUSH(&args) = parse_number(parser);
        if (accept(parser, ","))
            *ARRAY_PUSH(&args) = parse_number(parser);
        expect(parser, ")");
    }
    expect(parser, ")");
    return call_function(parser->program, cast, source_since(parser, start), args);
}

static Node *parse_call(Parser *parser, Str name)
{
    if (is_word(name, "cast"))
        return parse_cast(parser, name.s);
    if (is_word(name, "try_cast")) {
        parser->program->open_tries++;
        Node *cast = parse_cast(parser, name.s);
        parser->program->open_tries--;
        return call(parser, STR("or null"), name.s, list_of(cast));
    }
    if (!find_function(name))
        refuse(parser->program, name, "no function %.*s; pipehouse-expr(7) lists them", SHOW(name));
    NodeList args = {0};
    parse_list_onto(parser, &args);
    return call(parser, name, name.s, args);
}

static Node *parse_word(Parser *parser)
{
    static const char *const KEYWORDS[] = {"when", "then", "else", "end", "as"};
    bool reserved = level_of(parser->next) != NONE;
    for (size_t i = 0; i < COUNT(KEYWORDS); i++)
        reserved |= next_is(parser, KEYWORDS[i]);
    if (reserved)
        expected(parser, "a value (a column with a keyword's name needs backticks)");

    Str word = take(parser).source;
    if (is_word(word, "null"))
        return node_null(word);
    if (is_word(word, "true") || is_word(word, "false"))
        return node_constant(word, TRUTH, (Value){.truth = is_word(word, "true")});
    if (is_word(word, "case"))
        return parse_case(parser, word.s);
    if (is_word(word, "date") && parser->next.kind == TOKEN_STRING)
        return call(parser, STR("as date"), word.s, list_of(parse_string(parser)));
    if (next_is(parser, "("))
        return parse_call(parser, word);
    return node_column(parser->program, word, word);
}

static Node *parse_operand(Parser *parser)
{
    const char *start = parser->next.source.s;
    if (accept(parser, "NOT"))
        return call(parser, STR("not"), start, list_of(parse_from(parser, NOT)));
    if (accept(parser, "-"))
        return call(parser, STR("negative"), start, list_of(parse_from(parser, SIGN)));
    if (accept(parser, "+"))
        return call(parser, STR("positive"), start, list_of(parse_from(parser, SIGN)));
    if (accept(parser, "(")) {
        Node *inner = parse_from(parser, OR);
        expect(parser, ")");
        return inner;
    }
    switch (parser->next.kind) {
    case TOKEN_NUMBER:
        return parse_number(parser);
    case TOKEN_STRING:
        return parse_string(parser);
    case TOKEN_QUOTED_NAME:
        return parse_quoted_name(parser);
    case TOKEN_WORD:
        return parse_word(parser);
    default:
        expected(parser, "a value");
    }
}

/* ---- Operators. Each is given the operand on its left, and where that starts. */

static Node *parse_is(Parser *parser, Node *left, const char *start)
{
    if (accept(parser, "NULL"))
        return call(parser, STR("isnull"), start, list_of(left));
    if (!next_is(parser, "TRUE") && !next_is(parser, "FALSE"))
        expected(parser, "NULL, TRUE or FALSE");
    NodeList args = list_of(left);
    parse_onto(parser, &args, SIGN);
    return call(parser, STR("<=>"), start, args);
}

static Node *parse_binary(Parser *parser, Node *left, const char *start)
{
    Level level = level_of(parser->next), tighter = level + 1;
    Str name = take(parser).source;
    NodeList args = list_of(left);
    if (is_word(name, "in"))
        parse_list_onto(parser, &args);
    else
        parse_onto(parser, &args, tighter);
    if (is_word(name, "between")) {
        expect(parser, "AND");
        parse_onto(parser, &args, tighter);
    }
    /* A chain of these is one call, so that a long one is not a deep one. */
    bool chains = level == OR || level == AND || level == CONCATENATION;
    while (chains && accept(parser, find_function(name)->name))
        parse_onto(parser, &args, tighter);
    return call(parser, name, start, args);
}

static Node *parse_operator(Parser *parser, Node *left, const char *start)
{
    bool is = accept(parser, "IS"), negated = accept(parser, "NOT");
    bool negatable = next_is(parser, "IN") || next_is(parser, "BETWEEN") ||
                     next_is(parser, "LIKE") || next_is(parser, "RLIKE") ||
                     next_is(parser, "REGEXP");
    if (negated && !is && !negatable)
        expected(parser, "IN, BETWEEN, LIKE or RLIKE");
    Node *node = is ? parse_is(parser, left, start) : parse_binary(parser, left, start);
    return negated ? call(parser, STR("not"), start, list_of(node)) : node;
}

/* An operand, and the operators after it that bind at least so tightly. */
static Node *parse_from(Parser *parser, Level least)
{
    const char *start = parser->next.source.s;
    if (parser->depth++ > MOST_NESTING)
        refuse(parser->program, parser->next.source, TOO_DEEP);
    Node *node = parse_operand(parser);
    while (level_of(parser->next) >= least)
        node = parse_operator(parser, node, start);
    parser->depth--;
    return node;
}

Node *parse_program(Program *program)
{
    if (!utf8_valid(program->text))
        die_usage("the expression is not UTF-8");
    Parser parser = {.program = program, .next = token_at(program, program->text.s)};
    Node *root = parse_from(&parser, OR);
    if (parser.next.kind != TOKEN_END)
        expected(&parser, "an operator or the end");
    return root;
}
