#include "county_forms.h"

#include <stdlib.h>

#include "steps/codes.h"

void forms_count(CountyForms *forms, Batch *batch, size_t column)
{
    const Zone *counties = batch_counties(batch, column);
    CountyForms own = *forms;
    for (size_t row = 0, n = batch->n; row < n; row++) {
        if (!counties[row] || batch->gone[row])
            continue;
        Form *form = counties[row] < CARRIER_PREFIX ? &own.bare : &own.prefixed;
        if (form->rows++ == 0) {
            form->first = batch_sequence(batch, row);
            form->example = counties[row] % CARRIER_PREFIX;
        }
    }
    *forms = own;
}

static void add_form(Form *sum, const Form *form)
{
    uint64_t rows = sum->rows + form->rows;
    if (form->rows && (!sum->rows || form->first < sum->first))
        *sum = *form;
    sum->rows = rows;
}

void forms_warn(Tally *tally, const char *column, const CountyForms *forms, size_t workers)
{
    Form bare = {0}, prefixed = {0};
    for (size_t i = 0; i < workers; i++) {
        add_form(&bare, &forms[i].bare);
        add_form(&prefixed, &forms[i].prefixed);
    }
    const Form *rarer = bare.rows <= prefixed.rows ? &bare : &prefixed;
    char *what =
        format("%s has two forms, so 8%u and %u count as two counties; rows %s the 8", column,
               rarer->example, rarer->example, rarer == &bare ? "without" : "with");
    tally_warn(tally, what, rarer->rows);
    free(what);
}
