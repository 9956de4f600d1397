#include "json/walk.h"

#include <stdlib.h>
#include <strings.h>

#include "values/decimal.h"
#include "json/parse.h"

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

/* The parser needs a control character after the text, so it is given a copy. */
const char *json_find(Str text, const JsonPaths *paths, const size_t *slots, size_t n, Str *found)
{
    JsonParser *parser = THREAD_OWN(JsonParser);
    Buf *copy = THREAD_OWN(Buf);
    copy->n = 0;
    buf_put(copy, text);
    copy->s[copy->n] = '\0';
    const char *reason = json_parse(parser, paths, buf_str(copy));
    for (size_t i = 0; i < n; i++) {
        JsonValue value = parser->values.item[slots[i]];
        size_t quote = value.kind == JSON_STRING;
        found[i] = JSON_NULL_VALUE;
        if (!reason && value.kind != JSON_NULL)
            found[i] = (Str){text.s + (value.s - copy->s) - quote, value.n + 2 * quote};
    }
    return reason;
}

const char *json_check(Str *text)
{
    JsonPaths *no_paths = THREAD_OWN(JsonPaths);
    if (!no_paths->document.root)
        json_paths_init(no_paths);
    Str value;
    const char *reason = json_find(*text, no_paths, &(size_t){JSON_ROOT_SLOT}, 1, &value);
    if (!reason)
        *text = value;
    return reason;
}

static const char *pass_string(const char *p)
{
    for (p++; *p != '"'; p++)
        p += *p == '\\';
    return p + 1;
}

/* The value lies inside an array or an object, so something ends it. */
static const char *pass_value(const char *p)
{
    if (*p == '"')
        return pass_string(p);
    if (*p != '[' && *p != '{')
        return p + strcspn(p, ",]} \t\r\n");
    size_t depth = 0;
    do {
        depth += *p == '[' || *p == '{';
        depth -= *p == ']' || *p == '}';
        p = *p == '"' ? pass_string(p) : p + 1;
    } while (depth);
    return p;
}

JsonWalk json_walk(Str value)
{
    if (!json_is_nested(value))
        return (JsonWalk){.key = JSON_NULL_VALUE};
    return (JsonWalk){value.s + 1, value.s + value.n - 1, json_is_object(value), JSON_NULL_VALUE,
                      JSON_NULL_VALUE};
}

static bool take_value(JsonWalk *walk, Str *value)
{
    const char *p = walk->next;
    while (p != walk->end && (is_space(*p) || *p == ',' || *p == ':'))
        p++;
    if (p == walk->end)
        return false;
    walk->next = pass_value(p);
    *value = (Str){p, (size_t)(walk->next - p)};
    return true;
}

bool json_next(JsonWalk *walk)
{
    return (!walk->in_object || take_value(walk, &walk->key)) && take_value(walk, &walk->value);
}

size_t json_count(Str value)
{
    size_t count = 0;
    for (JsonWalk walk = json_walk(value); json_next(&walk);)
        count++;
    return count;
}

Str json_item(Str array, int64_t index)
{
    for (JsonWalk walk = json_walk(array); json_is_array(array) && json_next(&walk); index--)
        if (index == 0)
            return walk.value;
    return JSON_NULL_VALUE;
}

Str json_member(Str object, Str name, bool in_any_case)
{
    Buf *scratch = THREAD_OWN(Buf);
    Str found = JSON_NULL_VALUE;
    for (JsonWalk walk = json_walk(object); walk.in_object && json_next(&walk);) {
        Str key = json_unquoted(walk.key, scratch);
        if (in_any_case ? key.n == name.n && strncasecmp(key.s, name.s, key.n) == 0
                        : str_equal(key, name))
            found = walk.value;
    }
    return found;
}

Str json_unquoted(Str value, Buf *scratch)
{
    if (!json_is_string(value))
        return value;
    Str inside = {value.s + 1, value.n - 2};
    if (!str_has(inside, '\\'))
        return inside;
    scratch->n = 0;
    json_decode(scratch, inside);
    return buf_str(scratch);
}

static int compare_members(Str a, Str b)
{
    JsonWalk left = json_walk(a), right = json_walk(b);
    for (;;) {
        bool has_left = json_next(&left), has_right = json_next(&right);
        if (!has_left || !has_right)
            return ORDER(has_left, has_right);
        int order = json_compare(left.value, right.value);
        if (order)
            return order;
    }
}

int json_compare(Str a, Str b)
{
    Buf *first = THREAD_OWN(Buf);
    Buf *second = THREAD_OWN(Buf);
    Decimal left, right;
    if (json_is_null(a) || json_is_null(b))
        return ORDER(json_is_null(b), json_is_null(a));
    if (json_is_string(a) && json_is_string(b))
        return str_compare(json_unquoted(a, first), json_unquoted(b, second));
    if (json_is_nested(a) && json_is_nested(b))
        return compare_members(a, b);
    if (!decimal_parse(a, &left) && !decimal_parse(b, &right))
        return decimal_compare(left, right);
    return str_compare(a, b);
}

void json_put_string(Buf *out, Str text)
{
    static const char ESCAPES[] = {['"'] = '"',  ['\\'] = '\\', ['\b'] = 'b', ['\f'] = 'f',
                                   ['\n'] = 'n', ['\r'] = 'r',  ['\t'] = 't'};
    buf_putc(out, '"');
    for (size_t i = 0; i < text.n; i++) {
        unsigned char c = (unsigned char)text.s[i];
        if (c >= ' ' && c != '"' && c != '\\')
            buf_putc(out, text.s[i]);
        else if (ESCAPES[c])
            buf_printf(out, "\\%c", ESCAPES[c]);
        else
            buf_printf(out, "\\u%04X", c);
    }
    buf_putc(out, '"');
}

void json_put_compact(Buf *out, Str value)
{
    Buf *scratch = THREAD_OWN(Buf);
    if (json_is_string(value) && str_has(value, '\\')) {
        json_put_string(out, json_unquoted(value, scratch));
        return;
    }
    if (!json_is_nested(value)) {
        buf_put(out, value);
        return;
    }
    buf_putc(out, value.s[0]);
    for (JsonWalk walk = json_walk(value); json_next(&walk);) {
        json_put_comma(out);
        if (walk.in_object) {
            json_put_compact(out, walk.key);
            buf_putc(out, ':');
        }
        json_put_compact(out, walk.value);
    }
    buf_putc(out, value.s[value.n - 1]);
}

typedef struct {
    Str key, value; /* an item is its own key; the value's s is NULL in a repeat */
} Entry;

typedef ARRAY(Entry) Entries;

static int compare_places(const void *a, const void *b)
{
    return ORDER(((const Entry *)a)->key.s, ((const Entry *)b)->key.s);
}

static int compare_keys(const void *a, const void *b)
{
    int order = json_compare(((const Entry *)a)->key, ((const Entry *)b)->key);
    return order ? order : compare_places(a, b);
}

void json_drop_repeats(Buf *text)
{
    Entries *entries = THREAD_OWN(Entries);
    Buf *old = THREAD_OWN(Buf);
    old->n = entries->n = 0;
    buf_put(old, buf_str(text));
    JsonWalk walk = json_walk(buf_str(old));
    while (json_next(&walk))
        *ARRAY_PUSH(entries) = (Entry){walk.in_object ? walk.key : walk.value, walk.value};
    if (entries->n < 2)
        return;
    qsort(entries->item, entries->n, sizeof(Entry), compare_keys);
    for (Entry *later = ARRAY_LAST(entries); later != entries->item; later--) {
        if (json_compare(later[-1].key, later->key) == 0) {
            later[-1].value = later->value;
            later->value.s = NULL;
        }
    }
    qsort(entries->item, entries->n, sizeof(Entry), compare_places);
    text->n = 1;
    ARRAY_EACH (entry, entries) {
        if (entry->value.s)
            json_put_item(text, entry->key);
        if (entry->value.s && walk.in_object) {
            buf_putc(text, ':');
            buf_put(text, entry->value);
        }
    }
    buf_putc(text, old->s[old->n - 1]);
}
