/* What a window knows of the rows in its frame. Rows leave in the order in which they entered.
 * A summary starts as {window, scale}. */
#pragma once

#include "window.h"

typedef struct {
    const Window *window;
    Scale scale;

    uint64_t entered, left; /* rows that count: as a rule, those that are not NULL */
    Decimal sum;
    Spread spread;
    Table values; /* each different one, with how often it is in the frame as its order */
    uint64_t different;
    Buf queue; /* records from `front` on: the items, or the fields that may yet be the best */
    size_t front;
    ARRAY(size_t) rivals; /* where those fields are in the queue */
    size_t best;
    Buf scratch;
} Summary;

void summary_clear(Summary *summary);
void summary_enter(Summary *summary, const Record *record);
void summary_leave(Summary *summary, const Record *record);
bool summary_counts(const Summary *summary, const Record *record);

/* Appends the result for that row. Not for a function that picks one of the rows. */
void summary_put(Summary *summary, const Record *record, Buf *out);

void summary_free(Summary *summary);
