/* Which type an operation works in, and the conversions that bring its arguments there. Types
 * follow from the expression alone, never from a value. */
#pragma once

#include "expr/node.h"
#include "json/walk.h"

/* The node as one of that type, or misuse. Every node passes through here once, before use. */
Node *convert(Program *program, Node *node, Type type);

/* The same, in whatever type it has. */
Node *settle(Program *program, Node *node);

/* The type in which these are compared. `ordered` is for <, BETWEEN and the like. */
Type comparison_type(const Program *program, const NodeList *sides, bool ordered);

/* The type of a node that hands on one of its arguments. */
Type outcome_type(const Node *node);

/* Reads the text that a node gave as another type, in place. False for a fault, and
 * for empty text, which is a missing value. */
bool read_text(const Node *from, Frame *frame, Type type, Value *value);

void put_as_text(Buf *out, Type type, const Value *value);

/* The node before any conversion from text, which is the one to blame for its value. */
const Node *origin_of(const Node *node);

static inline bool is_number(Type type)
{
    return type == NUMBER || type == FRACTION || type == REAL;
}

static inline bool is_text(Type type)
{
    return type == FIELD || type == TEXT;
}

static inline int compare_values(Type type, const Value *a, const Value *b)
{
    if (type == NUMBER)
        return decimal_compare(a->number, b->number);
    if (type == TEXT)
        return str_compare(a->text, b->text);
    if (type == REAL)
        return ORDER(a->real, b->real);
    if (type == NESTED)
        return json_compare(a->text, b->text);
    return type == TRUTH ? ORDER(a->truth, b->truth) : ORDER(a->time, b->time);
}
