/* From a row of input to the rows that a plan makes of it. */
#pragma once

#include "plan.h"
#include "steps/step.h"
#include "json/parse.h"

typedef struct {
    size_t offset;
    const Piece *piece;
} Gap;

/* One for each thread; zeroed at first. */
typedef struct {
    APART Block *block;
    const Plan *plan;
    Row row;
    JsonValue prefix;
    JsonParser parser;
    Buf text;        /* the document, if its field had escapes */
    Buf shared;      /* the fields that all rows of an exploded document have */
    ARRAY(Gap) gaps; /* where those of an element go between them */
    Buf spelling;
} Flattener;

/* Parses the JSON of flattener->row. False if the row has been rejected. */
bool read_document(Flattener *flattener);

/* Appends the fields that come from no element. False if one of them had the row rejected. */
bool put_shared_fields(Flattener *flattener, Buf *out);

/* Reads the document too. The row is written, filtered or rejected. */
void flatten(Flattener *flattener, Rows *out);
