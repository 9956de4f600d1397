#include "found.h"

void found_add(Found *found, Instant first, Rows *row)
{
    FoundRow *place = ARRAY_PUSH(&found->rows);
    for (; place > found->rows.item && place[-1].first > first; place--)
        *place = place[-1];
    *place = (FoundRow){first, found->text.n, row->text.n};
    buf_put(&found->text, buf_str(&row->text));
    row->text.n = 0;
}

void found_remove(Found *found, Instant first)
{
    size_t kept = 0;
    ARRAY_EACH (row, &found->rows)
        if (row->first != first)
            found->rows.item[kept++] = *row;
    found->rows.n = kept;
}

void put_found(Rows *out, Found *found)
{
    ARRAY_EACH (row, &found->rows) {
        buf_put(&out->text, (Str){found->text.s + row->start, row->length});
        end_row(out);
    }
    found->rows.n = found->text.n = 0;
}

void found_free(Found *found)
{
    ARRAY_FREE(&found->rows);
    buf_free(&found->text);
}
