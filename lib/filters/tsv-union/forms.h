/* A county id keeps the form that it came in, with or without the carrier's leading 8. Where a
 * column has both forms, one county counts as two, and the user has to be told. */
#pragma once

#include "rows/tally.h"

typedef struct {
    uint64_t rows;
    uint64_t first; /* the batch_sequence of the example */
    char example[6];
} Form;

/* What one worker has seen in one column. */
typedef struct {
    APART Form bare;
    Form prefixed;
} CountyForms;

static inline void forms_count(CountyForms *forms, uint64_t sequence, Str county)
{
    if (county.n < sizeof forms->bare.example) /* NULL */
        return;
    Form *form = county.n == sizeof form->example ? &forms->bare : &forms->prefixed;
    if (form->rows++)
        return;
    form->first = sequence;
    memcpy(form->example, county.s + county.n - sizeof form->example, sizeof form->example);
}

void forms_warn(Tally *tally, const char *column, const CountyForms *forms, size_t workers);
