/* Recursive descent. The scanner has listed the stops (quotes, backslashes and control characters)
 * a vector at a time, so a string is passed in one step: it ends at the next stop, as a rule.
 * A fault moves the cursor to the end of the text. The control character there is nothing that any
 * rule expects, so each caller fails in turn, and none has to check bounds or results. */
#include "json/parse.h"

#include "bytes/scan.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

typedef struct {
    const char *p;
    const uint32_t *stop; /* the first at or after p */
} Cursor;

__attribute__((cold)) static Cursor fail(JsonParser *parser, Cursor at, const char *fault)
{
    if (!parser->fault)
        parser->fault = at.p == parser->end ? "not JSON: it ends too soon" : fault;
    return (Cursor){parser->end, at.stop};
}

INLINE Cursor pass_space(JsonParser *parser, Cursor at)
{
    for (; RARELY((unsigned char)*at.p <= ' '); at.p++) {
        if (*at.p == ' ')
            continue;
        if (at.p == parser->end || (*at.p != '\t' && *at.p != '\n' && *at.p != '\r'))
            break;
        at.stop++;
        parser->oddities++;
    }
    return at;
}

/* Whether c comes next; only space is passed. */
INLINE bool sees(JsonParser *parser, Cursor *at, char c)
{
    if (RARELY(*at->p != c))
        *at = pass_space(parser, *at);
    return *at->p == c;
}

INLINE bool takes(JsonParser *parser, Cursor *at, char c)
{
    if (!sees(parser, at, c))
        return false;
    at->p++;
    return true;
}

/* From the first stop inside a string to the quote that closes it. */
static Cursor pass_escapes(JsonParser *parser, Cursor at)
{
    parser->oddities++;
    for (; *at.p != '"'; at.p = parser->text + *at.stop) {
        if (*at.p != '\\')
            return fail(parser, at, "not JSON: a string holds a control character");
        if (!json_escape_length(at.p))
            return fail(parser, at, "not JSON: a backslash begins no escape");
        at.stop += 1 + (at.p[1] == '"' || at.p[1] == '\\');
    }
    return at;
}

INLINE Cursor read_string(JsonParser *parser, Cursor at, JsonValue *value)
{
    const char *inside = at.p + 1;
    at = (Cursor){parser->text + at.stop[1], at.stop + 1};
    bool plain = *at.p == '"';
    if (RARELY(!plain))
        at = pass_escapes(parser, at);
    *value = (JsonValue){inside, (uint32_t)(at.p - inside), JSON_STRING, plain};
    return RARELY(!plain && parser->fault) ? at : (Cursor){at.p + 1, at.stop + 1};
}

/* Moves past one digit or more. */
INLINE bool pass_digits(const char **p)
{
    const char *first = *p;
    while (is_digit(**p))
        ++*p;
    return *p != first;
}

static Cursor pass_number(JsonParser *parser, Cursor at)
{
    const char *first = at.p + (*at.p == '-'), *p = first;
    bool valid = pass_digits(&p) && (*first != '0' || p == first + 1);
    if (valid && *p == '.') {
        p++;
        valid = pass_digits(&p);
    }
    if (valid && (*p == 'e' || *p == 'E')) {
        p += 1 + (p[1] == '+' || p[1] == '-');
        valid = pass_digits(&p);
    }
    return valid ? (Cursor){p, at.stop} : fail(parser, at, "not JSON: a number is malformed");
}

INLINE Cursor pass_word(JsonParser *parser, Cursor at, Str word)
{
    return memcmp(at.p, word.s, word.n) == 0 ? (Cursor){at.p + word.n, at.stop}
                                             : fail(parser, at, "not JSON: a value is expected");
}

/* When a key comes again, what was found below it the last time no longer counts. */
static void forget(const JsonNode *node, JsonValue *values)
{
    for (size_t i = 0; node->edges && values[node->slot].kind >= JSON_ARRAY && i <= node->mask; i++)
        if (node->edges[i].node)
            forget(node->edges[i].node, values);
    values[node->slot] = JSON_NOTHING;
}

static JsonValue *push_values(JsonValues *values, size_t slots)
{
    JsonValue *first = ARRAY_ROOM(values, slots), nothing = JSON_NOTHING;
    values->n += slots;
    for (size_t i = 0; i < slots; i++)
        memcpy(&first[i], &nothing, sizeof nothing);
    return first;
}

static Cursor read_other(JsonParser *parser, Cursor at, const JsonNode *node, JsonValue *values,
                         int depth);

/* Depth is the number of arrays and objects around the value. */
INLINE Cursor read_value(JsonParser *parser, Cursor at, const JsonNode *node, JsonValue *values,
                         int depth)
{
    if (RARELY(node->edges && values[node->slot].kind != JSON_NULL))
        forget(node, values);
    return sees(parser, &at, '"') ? read_string(parser, at, &values[node->slot])
                                  : read_other(parser, at, node, values, depth);
}

static Str decode_key(JsonParser *parser, Str inside)
{
    parser->key.n = 0;
    json_decode(&parser->key, inside);
    return buf_str(&parser->key);
}

INLINE Cursor pass_object(JsonParser *parser, Cursor at, const JsonNode *node, JsonValue *values,
                          int depth)
{
    if (takes(parser, &at, '}'))
        return at;
    do {
        JsonValue key;
        if (!sees(parser, &at, '"'))
            return fail(parser, at, "not JSON: a key in double quotes is expected");
        at = read_string(parser, at, &key);
        if (!takes(parser, &at, ':'))
            return fail(parser, at, "not JSON: a colon is expected");
        Str name = RARELY(!key.plain) ? decode_key(parser, json_text(&key)) : json_text(&key);
        at = read_value(parser, at, json_child(node, name), values, depth);
    } while (takes(parser, &at, ','));
    return takes(parser, &at, '}') ? at : fail(parser, at, "not JSON: a comma or } is expected");
}

static Cursor pass_array(JsonParser *parser, Cursor at, const JsonNode *node, JsonValue *values,
                         int depth)
{
    if (node->each)
        parser->elements.n = 0;
    if (takes(parser, &at, ']'))
        return at;
    uint32_t index = 0;
    do {
        uint64_t key = json_item_key(index++);
        const JsonNode *item = node->indexed ? json_child(node, BYTES(key)) : &json_unwanted;
        Cursor start = at;
        if (item != &json_unwanted || !node->each)
            at = read_value(parser, start, item, values, depth);
        if (node->each && !parser->fault)
            at = read_value(parser, start, node->each,
                            push_values(&parser->elements, parser->paths->element.slots), depth);
    } while (takes(parser, &at, ','));
    return takes(parser, &at, ']') ? at : fail(parser, at, "not JSON: a comma or ] is expected");
}

static Cursor read_other(JsonParser *parser, Cursor at, const JsonNode *node, JsonValue *values,
                         int depth)
{
    const char *start = at.p;
    size_t oddities = parser->oddities;
    JsonKind kind = *start == '{' ? JSON_OBJECT : *start == '[' ? JSON_ARRAY : JSON_SCALAR;
    if (kind != JSON_SCALAR && depth == JSON_DEEPEST)
        return fail(parser, at, "JSON is nested deeper than the limit of 512");

    if (kind == JSON_OBJECT) {
        at = pass_object(parser, (Cursor){start + 1, at.stop}, node, values, depth + 1);
    } else if (kind == JSON_ARRAY) {
        at = pass_array(parser, (Cursor){start + 1, at.stop}, node, values, depth + 1);
    } else if (is_digit(*start) || *start == '-') {
        at = pass_number(parser, at);
    } else if (*start == 'n') {
        values[node->slot] = JSON_NOTHING;
        return pass_word(parser, at, STR("null"));
    } else {
        at = *start == 't' ? pass_word(parser, at, STR("true"))
                           : pass_word(parser, at, STR("false"));
    }
    values[node->slot] =
        (JsonValue){start, (uint32_t)(at.p - start), (uint8_t)kind, parser->oddities == oddities};
    return at;
}

static Cursor begin(JsonParser *parser, Str text)
{
    uint32_t *stops = ARRAY_ROOM(&parser->stops, text.n + 64);
    scanner()->list_stops(stops, text);
    parser->text = text.s;
    parser->end = text.s + text.n;
    parser->fault = NULL;
    return (Cursor){text.s, stops};
}

const char *json_parse(JsonParser *parser, const JsonPaths *paths, Str text)
{
    parser->paths = paths;
    parser->values.n = parser->elements.n = 0;
    JsonValue *values = push_values(&parser->values, paths->document.slots);
    Cursor at = read_value(parser, begin(parser, text), paths->document.root, values, 0);
    at = pass_space(parser, at);
    if (at.p != parser->end)
        fail(parser, at, "not JSON: there is more after the value");
    if (paths->exploded && values[paths->exploded->slot].kind != JSON_ARRAY)
        parser->elements.n = 0;
    return parser->fault;
}

/* The text is known to be valid, and the cursor is at an opening brace. */
static Cursor list_members(JsonParser *parser, Cursor at, JsonMembers *members, uint32_t depth)
{
    for (at.p++; sees(parser, &at, '"'); takes(parser, &at, ',')) {
        JsonMember member = {.depth = depth};
        size_t place = members->n;
        *ARRAY_PUSH(members) = (JsonMember){0};
        at = read_string(parser, at, &member.key);
        takes(parser, &at, ':');
        if (sees(parser, &at, '{')) {
            const char *start = at.p;
            size_t oddities = parser->oddities;
            at = list_members(parser, at, members, depth + 1);
            member.value = (JsonValue){start, (uint32_t)(at.p - start), JSON_OBJECT,
                                       parser->oddities == oddities};
        } else {
            at = read_value(parser, at, &json_unwanted, &member.value, 0);
        }
        members->item[place] = member;
    }
    at.p++;
    return at;
}

void json_list_members(JsonParser *parser, const JsonValue *object, JsonMembers *members)
{
    list_members(parser, begin(parser, json_text(object)), members, 0);
}
