/* The words of an expression or a statement. */
#pragma once

#include "bytes/buf.h"

/* A text that a user wrote, and where. It ends in NUL. */
typedef struct {
    Str text;
    const char *file; /* of statements; NULL for an expression that is an option's value */
    size_t line;      /* on which the text begins there */
    char *(*as_written)(Str text); /* if set, messages show the text as this rewords it */
} Passage;

/* Misuse, with a message that points at the place. */
PRINTF(3, 4) _Noreturn void refuse_in(const Passage *passage, Str place, const char *format, ...);

size_t passage_line(const Passage *passage, const char *place);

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

/* The first token from that place on. */
Token token_at(const Passage *passage, const char *place);

/* What a string or a name stands for. It ends in NUL, and lasts until exit. */
Str token_text(const Passage *passage, Token token);

bool is_word(Str text, const char *word); /* in any letter case */
