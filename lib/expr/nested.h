/* Arrays, maps and structs. Each is JSON in the value's text: an array, or an object. A map's keys
 * are strings, whatever their type. What a node with a declared type gives has that type's form. */
#pragma once

#include "expr/casts.h"
#include "json/walk.h"

Node *cast_to_nested(Program *program, Str source, Node *node, const HiveType *type);

/* If the node is a cast of text, the JSON that it starts from; else NULL. */
Node *uncast_json(const Node *node);

/* Appends a JSON value in the form of a type. What does not fit is null, and the culprit's fault.
 */
void put_json_as(Buf *out, Str value, const HiveType *type, const Node *culprit, Frame *frame);

/* The same for text that stands for a value of a type that is not nested, and for a map's key. */
void put_text_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame);
bool put_key_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame);

/* Appends what an argument gives, as JSON. */
void put_arg_as_json(Buf *out, const Node *node, size_t arg, Frame *frame);

/* Makes a JSON value the result, in the node's type. It may use the node's text. */
bool give_json(const Node *node, Frame *frame, Str value, Value *result);
