/* The functions of tsv-map. A step makes one field from up to two others. */
#pragma once

#include "bytes/names.h"
#include "rows/field.h"
#include "values/mask.h"
#include "values/pattern.h"

typedef enum {
    CONST,
    DEFAULT,
    BAND,
    CAPTURE,
    PERCENT,
    DATE,
    STAMP,
    CITY,
    PROVINCE,
    GRID,
    HASH,
    FUNCTIONS
} Function;

enum { MOST_ARGUMENTS = 2 };

typedef struct {
    Str field;
    bool plain; /* it is NULL or its own value */
} Cell;

/* One thread's use of one step. */
typedef struct {
    APART Cell argument[MOST_ARGUMENTS];
    Cell result;    /* lies in an argument, the step or `text` */
    size_t culprit; /* the argument that a fault is about */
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
    /* Returns what is wrong, or NULL. Only DEFAULT is called on NULL. */
    const char *(*apply)(const Step *step, Call *call);
    Function function;
    char *name;      /* of the result */
    Names arguments; /* columns */
    Origin origin[MOST_ARGUMENTS];

    Buf field;        /* CONST, DEFAULT */
    Buf edges;        /* BAND: of Decimal, times the divisor */
    Names bands;      /* BAND: one more than edges */
    Pattern *pattern; /* CAPTURE */
    unsigned z;       /* GRID */
    const Mask *mask; /* HASH; the caller sets it */
};

/* Reads an option's argument, and leaves the origins to the caller. False if it has not the
 * function's form. */
bool step_parse(Step *step, Function function, const char *argument, size_t threads);
