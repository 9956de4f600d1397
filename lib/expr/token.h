/* The words of an expression. */
#pragma once

#include "expr/node.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD, /* a keyword, a function or a column */
    TOKEN_QUOTED_NAME,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_SIGN,
} TokenKind;

typedef struct {
    TokenKind kind;
    Str source;
} Token;

/* The first token from that place in the program's text on. */
Token token_at(const Program *program, const char *place);

/* What a string or a quoted name stands for. */
void put_unquoted(Buf *out, const Program *program, Token token);
