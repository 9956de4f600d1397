#include "county_forms.h"

#include <stdlib.h>

void forms_count(CountyForms *forms, const Batch *batch, size_t column)
{
    enum { BARE = sizeof forms->bare.example };
    const Vector counties = batch->columns[column];
    CountyForms own = *forms;
    for (size_t row = 0, n = batch->n; row < n; row++) {
        Str county = vector_field(batch, &counties, row);
        if (county.n < BARE || batch->gone[row]) /* NULL is shorter */
            continue;
        Form *form = county.n == BARE ? &own.bare : &own.prefixed;
        if (form->rows++ == 0) {
            form->first = batch_sequence(batch, row);
            memcpy(form->example, county.s + county.n - BARE, BARE);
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
        format("%s has two forms, so 8%.6s and %.6s count as two counties; rows %s the 8", column,
               rarer->example, rarer->example, rarer == &bare ? "without" : "with");
    tally_warn(tally, what, rarer->rows);
    free(what);
}
