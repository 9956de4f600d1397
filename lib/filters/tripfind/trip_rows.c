#include "trip_rows.h"

void trip_rows_add(TripRows *found, Instant first, Rows *row)
{
    TripRow *place = ARRAY_PUSH(&found->rows);
    for (; place > found->rows.item && place[-1].first > first; place--)
        *place = place[-1];
    *place = (TripRow){first, found->text.n, row->text.n};
    buf_put(&found->text, buf_str(&row->text));
    row->text.n = 0;
}

void trip_rows_remove(TripRows *found, Instant first)
{
    size_t kept = 0;
    ARRAY_EACH (row, &found->rows)
        if (row->first != first)
            found->rows.item[kept++] = *row;
    found->rows.n = kept;
}

void put_trip_rows(Rows *out, TripRows *found)
{
    ARRAY_EACH (row, &found->rows) {
        buf_put(&out->text, (Str){found->text.s + row->start, row->length});
        end_row(out);
    }
    found->rows.n = found->text.n = 0;
}

void trip_rows_free(TripRows *found)
{
    ARRAY_FREE(&found->rows);
    buf_free(&found->text);
}
