/* A JSON value where it lies in its document, and what it becomes in the table stream. */
#pragma once

#include "rows/field.h"

typedef enum { JSON_NULL, JSON_STRING, JSON_SCALAR, JSON_ARRAY, JSON_OBJECT } JsonKind;

/* The text is the source, less a string's quotes; that of null, or of what is missing, is \N.
 * BUF_SLACK bytes after it may be read. */
typedef struct {
    const char *s;
    uint32_t n;
    uint8_t kind;
    bool plain; /* the text is also the field */
} JsonValue;

extern const char JSON_NULL_TEXT[BUF_SLACK];
#define JSON_NOTHING ((JsonValue){JSON_NULL_TEXT, 2, JSON_NULL, true})

static inline Str json_text(const JsonValue *value)
{
    return (Str){value->s, value->n};
}

/* The length of the escape that text begins with, its backslash included; 0 if it is none. Reading
 * ends at the first byte that does not belong. */
size_t json_escape_length(const char *text);

/* Appends what the inside of a valid string stands for. Half a surrogate pair is U+FFFD. */
void json_decode(Buf *out, Str inside);

void json_put_odd_field(Buf *out, const JsonValue *value);

/* Appends a string decoded, null as NULL and anything else as it was written; then a tab. */
static inline void json_put_field(Buf *out, const JsonValue *value)
{
    enum { SHORT = 32 };
    size_t n = value->n;
    if (__builtin_expect(value->plain && n <= SHORT, 1))
        ((char *)memcpy(buf_push(out, n + 1), value->s, SHORT))[n] = '\t';
    else
        json_put_odd_field(out, value);
}
