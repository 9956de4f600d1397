/* The functions and operators, as tables. An operator is a function that is named by its sign or
 * its keyword. */
#pragma once

#include "expr/types.h"

enum { MANY = 1 << 20 };

typedef struct {
    const char *name; /* NULL ends a table */
    size_t least, most;
    Type takes[3]; /* the third is also that of any further argument */
    Type gives;
    Evaluate *evaluate;
    int variant;
    /* If set, has the last word on a new node: it may check, convert and compile arguments. */
    void (*prepare)(Program *program, Node *node);
} Function;

extern const Function LOGIC_FUNCTIONS[], NUMBER_FUNCTIONS[], MATH_FUNCTIONS[], TEXT_FUNCTIONS[],
    LETTER_FUNCTIONS[], PRINT_FUNCTIONS[], CODE_FUNCTIONS[], URL_FUNCTIONS[], MATCH_FUNCTIONS[],
    DATE_FUNCTIONS[], CLOCK_FUNCTIONS[], MEMBER_FUNCTIONS[], COLLECTION_FUNCTIONS[],
    DOCUMENT_FUNCTIONS[], PLACE_FUNCTIONS[], SHORTCUT_FUNCTIONS[];

/* These are taken instead, if any argument is REAL, or if all are NESTED. */
extern const Function REAL_OPERATORS[], ARRAY_OPERATORS[];

Str usual_name(Str name);                /* of a function that has several */
const Function *find_function(Str name); /* in any letter case; NULL if there is none */

/* Takes over the list. */
Node *call_function(Program *program, const Function *function, Str source, NodeList args);

Node *call_on(Program *program, const char *function, Str source, Node *arg);

/* For a prepare function: the call is to be that other node. */
static inline void replace_call(Node *node, const Node *other)
{
    *node = *other;
}

void prepare_varying(Program *program, Node *node);

static inline bool give_integer(Value *result, int64_t integer)
{
    result->number = (Decimal){integer, 0};
    return true;
}

/* As a DATE or a TIME, whichever the node gives. One outside the calendar is a fault. */
bool give_time(const Node *node, Frame *frame, Instant time, Value *result);

/* For a function whose whole work is the conversion of its argument. */
Evaluate evaluate_first;

/* Makes a call of trunc the one for dates. */
void prepare_date_trunc(Program *program, Node *node);

/* An argument that must be the same in every row, such as a pattern. */
Str constant_text(const Program *program, const Node *arg, const char *what);
