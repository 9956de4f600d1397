/* A county id keeps the form that it came in, with or without the carrier's leading 8. Where a
 * column has both forms, one county counts as two, and the user has to be told. */
#pragma once

#include "steps/batch.h"

typedef struct {
    uint64_t rows;
    uint64_t first; /* the batch_sequence of the example */
    Zone example;
} Form;

/* What one worker has seen in one column. */
typedef struct {
    APART Form bare;
    Form prefixed;
} CountyForms;

void forms_count(CountyForms *forms, Batch *batch, size_t column);
void forms_warn(Tally *tally, const char *column, const CountyForms *forms, size_t workers);
