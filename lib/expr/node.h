/* An expression as a tree. Every type is settled while the tree is built, and each node is given
 * the function that evaluates it, so a row costs no look-up and no allocation. */
#pragma once

#include "bytes/array.h"
#include "expr/expr.h"
#include "expr/syntax.h"
#include "values/decimal.h"
#include "values/hive_type.h"
#include "values/instant.h"
#include "values/pattern.h"

#define TOO_MANY_DIGITS "gives more than the limit of 38 digits"
#define OUTSIDE_CALENDAR "gives a date outside the years 1 to 9999"
#define TOO_MUCH_TEXT "gives more than the limit of 16 MiB of text"

typedef enum {
    ANY,   /* the literal NULL; as a parameter, one that is not converted */
    FIELD, /* a bare column: text that has not been said to be text */
    TEXT,
    NUMBER,
    FRACTION, /* a NUMBER that comes of a division, and may have been rounded */
    WHOLE,    /* only as a parameter: a count or a position */
    DATE,
    TIME,
    TRUTH,
    REAL,   /* a number that cannot be exact, such as a root */
    NESTED, /* an array, a map or a struct */
    TYPES
} Type;

typedef struct {
    Decimal dividend, divisor;
} Fraction;

typedef union {
    Str text; /* valid UTF-8, without the stream's escapes; JSON if NESTED */
    struct {
        Decimal number;
        const Fraction *exact; /* only in a FRACTION: what the number stands for, or NULL */
    };
    int64_t whole; /* within the range of 32 bits */
    Instant time;  /* a date is its midnight */
    bool truth;
    double real; /* finite */
} Value;

typedef struct Node Node;

/* How often a node gave NULL for a fault. */
typedef struct {
    const Node *culprit;
    const char *reason;
    uint64_t count;
} Lapse;

typedef ARRAY(Lapse) Lapses;

/* One thread's work on one row. */
typedef struct {
    Batch *batch;
    const size_t *places; /* in the batch, of each column that the expression names */
    size_t row;
    Buf *texts; /* one for each slot */
    size_t worker;
    Lapses *lapses; /* if set, faults are only counted */

    const Node *culprit; /* of the first fault; the rest is set only with it */
    const char *reason;
    Str value;
} Frame;

/* False for NULL. A fault is noted in the frame, and is NULL from there on. */
typedef bool Evaluate(const Node *node, Frame *frame, Value *result);

typedef ARRAY(Node *) NodeList;

struct Node {
    Evaluate *evaluate;
    /* Optional, where the first argument is a column. Given the fields of one that is plain, it
     * changes each to the result, if that lies in it or is NULL, or else to (Str){0}. True if it
     * has found them all. */
    bool (*slice_all)(const Node *node, Batch *batch, Str *fields);
    NodeList args;
    Type type;
    Type compared; /* in which it compares its arguments, if it does */
    int variant;   /* tells apart the functions that share an Evaluate */
    size_t slot;   /* of the text that it makes */
    size_t column;
    Pattern *pattern;
    const void *data;         /* whatever else was prepared */
    const HiveType *declared; /* see type_of */
    Value constant;
    Buf constant_text;

    Str source;
    size_t height;
    bool varies; /* from call to call, so it is never a constant */
    /* If it hands on one of its arguments, which those are. They stay as they are until it is
     * known what is wanted of them, so coalesce(id, 0) keeps the zeros of 007. */
    bool (*is_outcome)(const Node *node, size_t arg);
};

/* What is known of an expression while it is compiled. */
typedef struct {
    Passage passage;
    size_t threads, slots;
    Names columns;
    ARRAY(Str) mentions; /* the first of each column */
    size_t open_tries;   /* how many try_cast enclose what is being built */
    bool lenient;        /* a fault gives NULL, and no bad row */
    const Mask *mask;    /* of a Shortcut */
} Program;

#define refuse(program, place, ...) refuse_in(&(program)->passage, place, __VA_ARGS__)

Node *node_new(Program *program, Str source, Type type, Evaluate *evaluate);
Node *node_over(Program *program, Str source, Node *arg, Type type, Evaluate *evaluate);
Node *node_constant(Str source, Type type, Value value);
Node *node_null(Str source);
Node *node_column(Program *program, Str source, Str name);

bool is_constant(const Node *node); /* NULL is not */
bool is_column(const Node *node);

/* Makes a node whose arguments are all constant a constant. A fault in it is misuse. */
Node *fold(const Program *program, Node *node);

/* Notes a fault, and is false. The value's s is NULL if no one value is to blame. */
bool fault(Frame *frame, const Node *culprit, const char *reason, Str value);

extern const char LEFT_OUT[]; /* as the reason for past_limit: the row is not bad, but unwanted */

/* The same where NULL would be a wrong result, as past a limit of ours: it is never just counted.
 */
bool past_limit(Frame *frame, const Node *culprit, const char *reason, Str value);

static inline Vector *vector_of(const Node *column, const Frame *frame)
{
    return &frame->batch->columns[frame->places[column->column]];
}

static inline bool evaluate_arg(const Node *node, size_t arg, Frame *frame, Value *value)
{
    return node->args.item[arg]->evaluate(node->args.item[arg], frame, value);
}

/* False at the first that is NULL. */
static inline bool evaluate_args(const Node *node, Frame *frame, Value *values)
{
    size_t i = 0;
    do {
        if (!evaluate_arg(node, i, frame, &values[i]))
            return false;
    } while (++i < node->args.n);
    return true;
}

/* Where the node writes its text. */
static inline Buf *empty_text(const Node *node, Frame *frame)
{
    Buf *text = &frame->texts[node->slot];
    text->n = 0;
    return text;
}

/* Makes what the node has written its result. */
static inline bool give_text(const Node *node, Frame *frame, Value *result)
{
    result->text = buf_str(&frame->texts[node->slot]);
    return result->text.n <= MAX_LINE || past_limit(frame, node, TOO_MUCH_TEXT, (Str){0});
}
