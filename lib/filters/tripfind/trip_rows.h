/* The rows of one user's trips in a run over many days, held until no revision can change them. */
#pragma once

#include "bytes/array.h"
#include "rows/writer.h"
#include "values/instant.h"

typedef struct {
    Instant first; /* the trip's */
    size_t start, length;
} TripRow;

typedef struct {
    ARRAY(TripRow) rows; /* in time order */
    Buf text;
} TripRows;

void trip_rows_add(TripRows *found, Instant first, Rows *row); /* takes a row that is still open */
void trip_rows_remove(TripRows *found, Instant first);         /* if it is there */
void put_trip_rows(Rows *out, TripRows *found);                /* empties it */
void trip_rows_free(TripRows *found);
