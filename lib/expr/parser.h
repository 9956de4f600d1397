/* A place in a passage, and the steps that every rule of the grammar takes from there. */
#pragma once

#include "expr/syntax.h"

typedef struct Parser Parser;
struct Parser {
    const Passage *passage;
    Token next;
    const char *end; /* of what has been taken */
    size_t depth;

    /* Those of lib/sql, in a statement; else NULL. */
    struct Query *(*parse_query)(Parser *parser);
    Over *(*parse_over)(Parser *parser);
};

Parser parser_open(const Passage *passage);

Token take_token(Parser *parser);
Token token_after_next(const Parser *parser);
Str source_since(const Parser *parser, const char *start);

/* Words have a space between them, as in "GROUP BY". They are taken all or none. */
bool next_is(const Parser *parser, const char *words);
bool accept_words(Parser *parser, const char *words);
void expect_words(Parser *parser, const char *words);
_Noreturn void expected(const Parser *parser, const char *what);

bool is_among(Str word, const char *words);

/* Around whatever may hold itself. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);

bool next_is_name(const Parser *parser);
const char *parse_name(Parser *parser); /* a word or a name in backticks, as it was written */
Str parse_text(Parser *parser);
int64_t parse_count(Parser *parser);
const HiveType *parse_type(Parser *parser);

char *lower_name(const char *name); /* a copy */
