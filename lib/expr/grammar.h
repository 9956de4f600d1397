/* What the grammars of operators and of operands share. */
#pragma once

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

Level level_of(Token token);

/* An operand, and the operators after it that bind at least so tightly. */
Syntax *parse_above(Parser *parser, Level least);
void parse_onto(Parser *parser, SyntaxList *list, Level least);
void parse_rest_of_list(Parser *parser, SyntaxList *list);

Syntax *parse_prefixed(Parser *parser); /* an operand, with its signs */
bool next_is_query(const Parser *parser);
Syntax *parse_subquery(Parser *parser);

/* The call stands for all that has been taken since the start. */
Syntax *call_since(Parser *parser, const char *name, const char *start, SyntaxList args);
const char *lower_word(const Parser *parser, Str word);
