/* JSON that is known to be valid, a value at a time. A value is its own text, with its quotes or
 * brackets and no space around it. Arrays, maps and structs are kept in this form. */
#pragma once

#include "bytes/array.h"
#include "json/paths.h"

#define JSON_NULL_VALUE STR("null")

/* Takes the space from around a value. Returns why the text is not JSON, or NULL. */
const char *json_check(Str *text);

/* The same, and in that one pass it finds the values of some slots, or null for them. */
const char *json_find(Str text, const JsonPaths *paths, const size_t *slots, size_t n, Str *found);

static inline bool json_is_null(Str value)
{
    return value.s[0] == 'n';
}

static inline bool json_is_string(Str value)
{
    return value.s[0] == '"';
}

static inline bool json_is_array(Str value)
{
    return value.s[0] == '[';
}

static inline bool json_is_object(Str value)
{
    return value.s[0] == '{';
}

static inline bool json_is_nested(Str value)
{
    return json_is_array(value) || json_is_object(value);
}

/*     for (JsonWalk walk = json_walk(array); json_next(&walk);)
 *         ... walk.value ...
 */
typedef struct {
    const char *next, *end;
    bool in_object;
    Str key, value; /* the key is a string, and only an object has it */
} JsonWalk;

typedef ARRAY(Str) JsonItems;

JsonWalk json_walk(Str value); /* a scalar has no members */
bool json_next(JsonWalk *walk);
size_t json_count(Str value);

/* These give null if there is no such thing. Of a repeated key the last counts. */
Str json_item(Str array, int64_t index);
Str json_member(Str object, Str name, bool in_any_case);

/* What a string stands for, perhaps as the new contents of scratch. Any other value as it is. */
Str json_unquoted(Str value, Buf *scratch);

/* null first, numbers by size, strings byte by byte, and the rest member by member. */
int json_compare(Str a, Str b);

void json_put_string(Buf *out, Str text);
void json_put_compact(Buf *out, Str value); /* without space, or escapes that are not needed */

/* Of the array or object that is all of the text. A repeated key keeps its first place, and its
 * last value. */
void json_drop_repeats(Buf *text);

/* Call it before each item or key of what is being written. */
static inline void json_put_comma(Buf *out)
{
    char last = out->s[out->n - 1];
    if (last != '[' && last != '{')
        buf_putc(out, ',');
}

static inline void json_put_item(Buf *out, Str value)
{
    json_put_comma(out);
    buf_put(out, value);
}

/* All that stands before a member's value. */
static inline void json_put_key_name(Buf *out, Str name)
{
    json_put_comma(out);
    json_put_string(out, name);
    buf_putc(out, ':');
}
