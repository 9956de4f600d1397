#include "expr/parser.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

Parser parser_open(const Passage *passage)
{
    if (!utf8_valid(passage->text))
        die_usage("%s is not UTF-8", passage->file ? passage->file : "the expression");
    const char *start = passage->text.s;
    return (Parser){.passage = passage, .next = token_at(passage, start), .end = start};
}

Token token_after_next(const Parser *parser)
{
    return token_at(parser->passage, parser->next.source.s + parser->next.source.n);
}

Token take_token(Parser *parser)
{
    Token token = parser->next;
    parser->end = token.source.s + token.source.n;
    parser->next = token_after_next(parser);
    return token;
}

Str source_since(const Parser *parser, const char *start)
{
    return (Str){start, (size_t)(parser->end - start)};
}

static bool same_word(Str a, Str b)
{
    return a.n == b.n && strncasecmp(a.s, b.s, a.n) == 0;
}

bool accept_words(Parser *parser, const char *words)
{
    Parser ahead = *parser;
    for (Str rest = str(words), word; str_cut(&rest, ' ', &word); take_token(&ahead))
        if (!same_word(ahead.next.source, word))
            return false;
    *parser = ahead;
    return true;
}

bool next_is(const Parser *parser, const char *words)
{
    Parser ahead = *parser;
    return accept_words(&ahead, words);
}

void expected(const Parser *parser, const char *what)
{
    Str found = parser->next.source;
    if (parser->next.kind == TOKEN_END)
        refuse_in(parser->passage, found, "expected %s, but the %s ends", what,
                  parser->passage->file ? "statement" : "expression");
    refuse_in(parser->passage, found, "expected %s, not %.*s", what, SHOW(found));
}

void expect_words(Parser *parser, const char *words)
{
    if (!accept_words(parser, words))
        expected(parser, words);
}

bool is_among(Str word, const char *words)
{
    for (Str rest = str(words), each; str_cut(&rest, ' ', &each);)
        if (same_word(word, each))
            return true;
    return false;
}

void parser_descend(Parser *parser)
{
    if (parser->depth++ > MOST_NESTING)
        refuse_in(parser->passage, parser->next.source, TOO_DEEP);
}

void parser_ascend(Parser *parser)
{
    parser->depth--;
}

char *lower_name(const char *name)
{
    char *copy = memcpy(allocate_lasting(strlen(name) + 1), name, strlen(name) + 1);
    for (char *c = copy; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return copy;
}

bool next_is_name(const Parser *parser)
{
    return parser->next.kind == TOKEN_WORD || parser->next.kind == TOKEN_QUOTED_NAME;
}

const char *parse_name(Parser *parser)
{
    if (!next_is_name(parser))
        expected(parser, "a name");
    return token_text(parser->passage, take_token(parser)).s;
}

Str parse_text(Parser *parser)
{
    if (parser->next.kind != TOKEN_STRING)
        expected(parser, "text in quotes");
    return token_text(parser->passage, take_token(parser));
}

int64_t parse_count(Parser *parser)
{
    Str digits = parser->next.source;
    if (parser->next.kind != TOKEN_NUMBER || strspn(digits.s, "0123456789") < digits.n ||
        digits.n > 18)
        expected(parser, "a whole number");
    return strtoll(take_token(parser).source.s, NULL, 10);
}

static HiveKind parse_kind(Parser *parser)
{
    static const struct {
        const char *name;
        HiveKind kind;
    } SYNONYMS[] = {{"integer", HIVE_INT},
                    {"long", HIVE_BIGINT},
                    {"numeric", HIVE_DECIMAL},
                    {"dec", HIVE_DECIMAL},
                    {"float", HIVE_DOUBLE},
                    {"real", HIVE_DOUBLE},
                    {"double precision", HIVE_DOUBLE},
                    {"varchar", HIVE_STRING},
                    {"char", HIVE_STRING},
                    {"binary", HIVE_STRING}};
    for (size_t i = 0; i < COUNT(SYNONYMS); i++)
        if (accept_words(parser, SYNONYMS[i].name))
            return SYNONYMS[i].kind;
    for (HiveKind kind = HIVE_VOID; kind <= HIVE_STRUCT; kind++)
        if (accept_words(parser, HIVE_KIND_NAMES[kind]))
            return kind;
    expected(parser, "a type: decimal, decimal(P,S), int, bigint, string, date or timestamp");
}

static void parse_precision(Parser *parser, HiveType *type)
{
    Str place = parser->next.source;
    int64_t precision = parse_count(parser);
    int64_t scale = accept_words(parser, ",") ? parse_count(parser) : 0;
    if (precision < 1 || precision > 38 || scale > precision)
        refuse_in(parser->passage, place, "decimal(P,S) needs P from 1 to 38, and S from 0 to P");
    type->precision = (int)precision;
    type->scale = (int)scale;
}

static void parse_parts(Parser *parser, HiveType *type)
{
    expect_words(parser, "<");
    parser_descend(parser);
    do {
        HiveMember part = {0};
        if (type->kind == HIVE_STRUCT) {
            part.name = lower_name(parse_name(parser));
            accept_words(parser, ":");
        }
        part.type = parse_type(parser);
        if (accept_words(parser, "COMMENT"))
            parse_text(parser);
        *ARRAY_PUSH(&type->members) = part;
        if (type->kind == HIVE_MAP && type->members.n == 1 && !next_is(parser, ","))
            expected(parser, "a comma and the type of the values");
    } while ((type->kind == HIVE_STRUCT || (type->kind == HIVE_MAP && type->members.n == 1)) &&
             accept_words(parser, ","));
    parser_ascend(parser);
    expect_words(parser, ">");
}

const HiveType *parse_type(Parser *parser)
{
    HiveType *type = allocate(1, sizeof *type);
    type->kind = parse_kind(parser);
    if (type->kind >= HIVE_ARRAY) {
        parse_parts(parser, type);
    } else if (type->kind == HIVE_DECIMAL && accept_words(parser, "(")) {
        parse_precision(parser, type);
        expect_words(parser, ")");
    } else if (type->kind == HIVE_DECIMAL && parser->passage->file) {
        type->precision = 10; /* as in Hive */
    } else if (type->kind == HIVE_STRING && accept_words(parser, "(")) {
        parse_count(parser);
        expect_words(parser, ")");
    }
    return type;
}
