/* Hive's types in expressions: casts to them, and which of them a node has. */
#pragma once

#include "expr/functions.h"

/* The node as one of that type, or misuse. Text becomes an array, a map or a struct as JSON. */
Node *cast_node(Program *program, Str source, Node *node, const HiveType *type);

/* A bare column is a string. A number whose decimal places vary is a double. */
const HiveType *type_of(const Node *node);

/* Gives a new call the type that follows from its arguments, unless it has one. */
void declare_result(Str function, Node *node);

/* Says that the node's values are of that type. They are in the form that `evaluated_as` gives. */
void declare(Node *node, const HiveType *type);
Type evaluated_as(const HiveType *type);

/* Brings a number to its type's decimal places. Returns what is wrong, or NULL. */
const char *fit_number(Decimal *number, const HiveType *type);
const char *truth_parse(Str text, bool *truth);
