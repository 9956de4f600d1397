/* The paths that are wanted of a document, merged into a trie that the parser follows as it reads.
 * A path is $, or @ for an element of the exploded array, and then steps: .key, ."any key" as a
 * JSON string, and [0]. Paths are set up once and never freed; threads may then share them. */
#pragma once

#include "bytes/buf.h"

typedef struct JsonNode JsonNode;

/* A key's length and its first and last eight bytes: all of it, unless it is longer than 16. */
typedef struct {
    uint64_t head, tail;
    size_t length;
} JsonFingerprint;

typedef struct {
    JsonFingerprint print;
    JsonNode *node; /* NULL in an empty edge */
} JsonEdge;

struct JsonNode {
    size_t slot;     /* where its value goes among a document's, or an element's */
    JsonEdge *edges; /* a sparse hash table of the children, or NULL */
    size_t mask, children;
    bool indexed;         /* some children are items of an array */
    const JsonNode *each; /* of the exploded array: the node of @ */
    Buf key;
};

typedef struct {
    JsonNode *root;
    size_t slots;
} JsonTrie;

/* Slot 0 of either trie takes the values that nobody asked for. */
enum { JSON_ROOT_SLOT = 1 };
extern const JsonNode json_unwanted;

typedef struct {
    JsonTrie document, element;
    const JsonNode *exploded; /* or NULL */
} JsonPaths;

void json_paths_init(JsonPaths *paths);

/* These return what is wrong with the path, or NULL. The array is named before any path from @. */
const char *json_paths_explode(JsonPaths *paths, const char *path);
const char *json_paths_add(JsonPaths *paths, const char *path, size_t *slot);

/* Appends a key as a path spells it, in quotes if need be. */
void json_put_key(Buf *path, Str key);

/* Eight bytes from the start of the key must be readable, however short it is. */
static inline JsonFingerprint json_fingerprint(Str key)
{
    static const uint64_t BYTE_MASKS[] = {0,
                                          0xff,
                                          0xffff,
                                          0xffffff,
                                          0xffffffff,
                                          0xffffffffff,
                                          0xffffffffffff,
                                          0xffffffffffffff,
                                          0xffffffffffffffff};
    size_t some = LESSER(key.n, 8);
    uint64_t head, tail;
    memcpy(&head, key.s, 8);
    memcpy(&tail, key.s + key.n - some, 8);
    return (JsonFingerprint){le64toh(head) & BYTE_MASKS[some], le64toh(tail) & BYTE_MASKS[some],
                             key.n};
}

/* The edge that has the key, or else the empty one where it belongs. The node has edges. */
static inline JsonEdge *json_edge(const JsonNode *node, Str key)
{
    JsonFingerprint print = json_fingerprint(key);
    uint64_t hash = (print.head + 2 * print.tail) * 0x9e3779b97f4a7c15;
    for (size_t i = hash >> 48 ^ hash >> 56;; i++) {
        JsonEdge *edge = &node->edges[i & node->mask];
        if (!edge->node || (edge->print.head == print.head && edge->print.tail == print.tail &&
                            edge->print.length == key.n &&
                            (key.n <= 16 || !memcmp(edge->node->key.s, key.s, key.n))))
            return edge;
    }
}

static inline const JsonNode *json_child(const JsonNode *node, Str key)
{
    const JsonNode *child = node->edges ? json_edge(node, key)->node : NULL;
    return child ? child : &json_unwanted;
}

/* The bytes of the key under which an item of an array is found. 0xff is in no UTF-8 text. */
static inline uint64_t json_item_key(uint32_t index)
{
    return (uint64_t)index << 8 | 0xff;
}
