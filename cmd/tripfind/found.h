/* The rows of one user's trips in a run over many days, held until no revision can change them. */
#pragma once

#include "bytes/array.h"
#include "rows/writer.h"
#include "values/instant.h"

typedef struct {
    Instant first; /* the trip's */
    size_t start, length;
} FoundRow;

typedef struct {
    ARRAY(FoundRow) rows; /* in time order */
    Buf text;
} Found;

void found_add(Found *found, Instant first, Rows *row); /* takes a row that is still open */
void found_remove(Found *found, Instant first);         /* if it is there */
void put_found(Rows *out, Found *found);                /* empties it */
void found_free(Found *found);
