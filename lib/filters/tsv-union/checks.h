/* Checks, normalises and masks the columns of a batch, as a schema says. Threads may share them. */
#pragma once

#include "county_forms.h"
#include "schema/schema.h"
#include "steps/step.h"
#include "values/mask.h"

/* A column that is not simply copied. */
typedef struct {
    size_t index;
    Column column;
    /* Bit n is set if fields of n bytes need more than the check; bit 63 also for longer ones. */
    uint64_t watched;
    CountyForms *forms; /* for each worker, if it holds counties */
    bool is_hidden;     /* by the mask key */
} Check;

typedef struct {
    Schema schema;        /* may be empty */
    const char *mask_key; /* its file, or NULL */

    const Names *nulls;
    Mask mask;
    ARRAY(Check) columns;
} Checks;

void checks_open(Checks *checks, Command *command, Reader *reader);

/* Rejects bad rows, and gives the others their normal fields. */
void check_batch(const Checks *checks, Batch *batch);

void checks_warn(const Checks *checks, Command *command); /* after the last row */
