/* Which type an operation works in, and the conversions that bring its arguments there. Types
 * follow from the expression alone, never from a value. */
#pragma once

#include "expr/node.h"

/* The node as one of that type, or misuse. Every node passes through here once, before use. */
Node *convert(Program *program, Node *node, Type type);

/* The type in which these are compared. `ordered` is for <, BETWEEN and the like. */
Type comparison_type(const Program *program, const NodeList *sides, bool ordered);

/* The type of a node that hands on one of its arguments. */
Type outcome_type(const Node *node);

/* Reads the text that a node gave as a NUMBER, DATE or TIME, in place. False for a fault, and
 * for empty text, which is a missing value. */
bool read_text(const Node *from, Frame *frame, Type type, Value *value);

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
    return type == TRUTH ? ORDER(a->truth, b->truth) : ORDER(a->time, b->time);
}
