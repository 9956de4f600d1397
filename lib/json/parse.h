/* A validating scanner for JSON (RFC 8259). It reads a document once and builds no tree: it notes
 * where the wanted values lie. Of a repeated key the last counts. That the text is UTF-8 is for the
 * caller to see to. A zeroed JsonParser is ready; its results last until it is given other text. */
#pragma once

#include "bytes/array.h"
#include "json/paths.h"
#include "json/value.h"

enum { JSON_DEEPEST = 512 };

typedef ARRAY(JsonValue) JsonValues;

typedef struct {
    JsonValues values;   /* by slot */
    JsonValues elements; /* the same for each element of the exploded array, one after the other */

    const JsonPaths *paths;
    const char *text, *end, *fault;
    size_t oddities; /* escapes, tabs and line ends passed so far */
    ARRAY(uint32_t) stops;
    Buf key;
} JsonParser;

/* Returns why the text is not JSON, or NULL. The text is at most MAX_LINE long. The byte after it
 * must be a control character, as it is after any field of a row, with BUF_SLACK readable. */
const char *json_parse(JsonParser *parser, const JsonPaths *paths, Str text);

typedef struct {
    JsonValue key, value;
    uint32_t depth; /* 0 for the outermost object's own */
} JsonMember;

typedef ARRAY(JsonMember) JsonMembers;

/* Appends the members of an object that json_parse has found, each followed by its own if it is an
 * object too, repeated keys and all. The parser's results stay as they are. */
void json_list_members(JsonParser *parser, const JsonValue *object, JsonMembers *members);
