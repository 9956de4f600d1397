#include "json/paths.h"

#include <stdlib.h>

#include "json/value.h"

const JsonNode json_unwanted = {0};

static JsonNode *new_node(JsonTrie *trie)
{
    JsonNode *node = allocate(1, sizeof *node);
    node->slot = trie->slots++;
    return node;
}

static void trie_init(JsonTrie *trie)
{
    trie->slots = JSON_ROOT_SLOT;
    trie->root = new_node(trie);
}

void json_paths_init(JsonPaths *paths)
{
    *paths = (JsonPaths){0};
    trie_init(&paths->document);
    trie_init(&paths->element);
}

static void link_child(JsonNode *node, JsonNode *child)
{
    Str key = {child->key.s, child->key.n};
    *json_edge(node, key) = (JsonEdge){json_fingerprint(key), child};
}

/* Few edges are in use, so that the first one tried is nearly always the right one. */
static void make_room(JsonNode *node)
{
    enum { SPARSITY = 8 };
    JsonEdge *old = node->edges;
    size_t size = old ? node->mask + 1 : 0;
    node->children++;
    if (old && node->children * SPARSITY <= size)
        return;
    node->mask = GREATER(2 * size, SPARSITY) - 1;
    node->edges = allocate(node->mask + 1, sizeof *node->edges);
    for (size_t i = 0; i < size; i++)
        if (old[i].node)
            link_child(node, old[i].node);
    free(old);
}

static JsonNode *descend(JsonTrie *trie, JsonNode *node, Str key)
{
    JsonNode *child = node->edges ? json_edge(node, key)->node : NULL;
    if (!child) {
        child = new_node(trie);
        buf_put(&child->key, key);
        make_room(node);
        link_child(node, child);
    }
    return child;
}

static const char *take_quoted_key(const char **path, Buf *key)
{
    const char *inside = *path + 2, *p = inside;
    while (*p != '"') {
        size_t length = *p == '\\' ? json_escape_length(p) : 1;
        if (*p == '\0' || length == 0)
            return "a key in quotes is not a JSON string";
        p += length;
    }
    json_decode(key, (Str){inside, (size_t)(p - inside)});
    *path = p + 1;
    return NULL;
}

static const char *take_bare_key(const char **path, Buf *key)
{
    Str name = {*path + 1, strcspn(*path + 1, ".[")};
    if (name.n == 0 || str_equal(name, STR("*")))
        return "a dot must be followed by a key";
    buf_put(key, name);
    *path = name.s + name.n;
    return NULL;
}

static const char *take_index(const char **path, Buf *key)
{
    const char *digits = *path + 1;
    size_t length = strspn(digits, "0123456789");
    if (length == 0 || length > 9 || digits[length] != ']')
        return "brackets take an index from 0, as in [0]";
    uint64_t item = json_item_key((uint32_t)strtoul(digits, NULL, 10));
    buf_put(key, BYTES(item));
    *path = digits + length + 1;
    return NULL;
}

static const char *take_step(const char **path, Buf *key)
{
    const char *step = *path;
    if (step[0] == '[')
        return take_index(path, key);
    if (step[0] != '.')
        return "a step of a path begins with . or [";
    return step[1] == '"' ? take_quoted_key(path, key) : take_bare_key(path, key);
}

static const char *follow(JsonTrie *trie, const char *path, JsonNode **node)
{
    const char *fault = utf8_valid(str(path)) ? NULL : "a path must be UTF-8";
    Buf key = {0};
    buf_room(&key, 0);
    *node = trie->root;
    path++; /* the $ or @ */
    while (*path && !fault) {
        (*node)->indexed |= *path == '[';
        key.n = 0;
        fault = take_step(&path, &key);
        if (!fault)
            *node = descend(trie, *node, buf_str(&key));
    }
    buf_free(&key);
    return fault;
}

const char *json_paths_explode(JsonPaths *paths, const char *path)
{
    if (*path != '$')
        return "the path of the exploded array begins with $";
    JsonNode *node;
    const char *fault = follow(&paths->document, path, &node);
    node->each = paths->element.root;
    paths->exploded = node;
    return fault;
}

const char *json_paths_add(JsonPaths *paths, const char *path, size_t *slot)
{
    if (*path != '$' && *path != '@')
        return "a path begins with $ or @";
    if (*path == '@' && !paths->exploded)
        return "@ stands for an element, and no array is exploded";
    JsonNode *node;
    const char *fault = follow(*path == '$' ? &paths->document : &paths->element, path, &node);
    *slot = node->slot;
    return fault;
}

void json_put_key(Buf *path, Str key)
{
    bool bare = key.n && !str_equal(key, STR("*")) && !str_equal(key, STR("$"));
    for (size_t i = 0; bare && i < key.n; i++)
        bare = (unsigned char)key.s[i] >= ' ' && !strchr(".[\"\\", key.s[i]);
    if (bare) {
        buf_put(path, key);
        return;
    }
    buf_putc(path, '"');
    for (size_t i = 0; i < key.n; i++) {
        unsigned char c = (unsigned char)key.s[i];
        if (c < ' ')
            buf_printf(path, "\\u%04x", c);
        else
            buf_printf(path, "%s%c", c == '"' || c == '\\' ? "\\" : "", c);
    }
    buf_putc(path, '"');
}
