#include "forms.h"

#include <stdlib.h>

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
