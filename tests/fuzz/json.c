/* Whatever is accepted must give good fields, and each part of it must be JSON too. */
#include <assert.h>

#include "harness.h"
#include "json/parse.h"

static JsonPaths paths;

static void check_value(const JsonValue *value)
{
    static JsonParser again;
    static Buf text;
    text.n = 0;
    json_put_field(&text, value);
    assert_field((Str){text.s, text.n - 1});
    if (value->kind == JSON_NULL)
        return;
    size_t quote = value->kind == JSON_STRING;
    text.n = 0;
    buf_put(&text, (Str){value->s - quote, value->n + 2 * quote});
    *buf_room(&text, 1) = '\n';
    assert(!json_parse(&again, &paths, buf_str(&text)));
}

static void check_values(const JsonValues *values)
{
    for (size_t i = 0; i < values->n; i++)
        check_value(values->item + i);
}

static void set_paths(void)
{
    const char *wanted[] = {"$.a.a", "$.e[1].a", "$[0][1]", "$.a_key_of_many_letters",
                            "@.a",   "@[0]"};
    size_t slot;
    json_paths_init(&paths);
    assert(!json_paths_explode(&paths, "$.e"));
    for (size_t i = 0; i < COUNT(wanted); i++)
        assert(!json_paths_add(&paths, wanted[i], &slot));
}

void trial(Str input)
{
    static JsonParser parser;
    static JsonMembers members;
    if (!paths.exploded)
        set_paths();
    if (json_parse(&parser, &paths, input) || !utf8_valid(input))
        return;
    check_values(&parser.values);
    check_values(&parser.elements);
    const JsonValue *root = parser.values.item + JSON_ROOT_SLOT;
    members.n = 0;
    if (root->kind == JSON_OBJECT)
        json_list_members(&parser, root, &members);
    for (size_t i = 0; i < members.n; i++) {
        check_value(&members.item[i].key);
        check_value(&members.item[i].value);
    }
}
