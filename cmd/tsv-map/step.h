/* The functions of tsv-map. A step makes one field from others. */
#pragma once

#include "bytes/array.h"
#include "expr/expr.h"
#include "values/decimal.h"
#include "values/mask.h"
#include "values/pattern.h"
#include "values/time_format.h"

typedef enum {
    CALC,
    CONST,
    DEFAULT,
    BAND,
    CAPTURE,
    PERCENT,
    TIME,
    DATE,
    STAMP,
    CITY,
    PROVINCE,
    GRID,
    HASH,
    FUNCTIONS
} Function;

/* One thread's use of one step. */
typedef struct {
    APART Operand *argument; /* one for each of the step's */
    Operand result;          /* lies in an argument, the step or `text` */
    size_t bad_argument;     /* the argument that a fault is about */
    bool unmatched;
    size_t worker;
    Buf text, scratch;
} Call;

/* A column of the input, or the result of a step. */
typedef struct {
    bool made;
    size_t index;
} Origin;

typedef struct Step Step;
struct Step {
    /* Returns what is wrong, or NULL. Only DEFAULT is called on NULL. CALC has none. */
    const char *(*apply)(const Step *step, Call *call);
    Function function;
    char *name;            /* of the result */
    Names arguments;       /* columns */
    ARRAY(Origin) origins; /* of the arguments */

    Expr *expr;           /* CALC */
    TimeFormat time;      /* TIME */
    Buf field;            /* CONST, DEFAULT */
    ARRAY(Decimal) edges; /* BAND: times the divisor */
    Names bands;          /* BAND: one more than edges */
    Pattern *pattern;     /* CAPTURE */
    unsigned z;           /* GRID */
    const Mask *mask;     /* HASH; the caller sets it */
};

/* Reads an option's argument, and leaves the origins to the caller. False if it has not the
 * function's form. */
bool step_parse(Step *step, Function function, const char *argument, size_t threads);
