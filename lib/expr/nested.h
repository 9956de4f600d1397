/* Arrays, maps and structs. Each is JSON in the value's text: an array, or an object. A map's keys
 * are strings, whatever their type. What a node with a declared type gives has that type's form. */
#pragma once

#include "expr/casts.h"
#include "json/walk.h"

Node *cast_to_nested(Program *program, Str source, Node *node, const HiveType *type);

/* If the node is a cast of text, the JSON that it starts from; else NULL. */
Node *uncast_json(const Node *node);

/* Of an array's items or a map's values, void if they are not known; and of a map's keys. */
const HiveType *item_type(const Node *node);
const HiveType *key_type(const Node *map);

/* Appends text as JSON of a type that is not nested, or as a map's key. What does not fit is the
 * culprit's fault: a value is then null, and a key is left out. */
void put_text_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame);
bool put_key_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame);

/* Appends what an argument gives, as JSON. */
void put_arg_as_json(Buf *out, const Node *node, size_t arg, Frame *frame);

/* Makes a JSON value the result, in the node's type. It may use the node's text. */
bool give_json(const Node *node, Frame *frame, Str value, Value *result);
