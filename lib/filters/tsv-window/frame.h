/* A window on its way through a group. It gives a field for each row, in order. */
#pragma once

#include "groups/tape.h"
#include "summary.h"

/* A row of the group's tape. */
typedef struct {
    TapeReader reader;
    const Record *record; /* NULL at the end */
    uint64_t place;       /* from 1 */
} Cursor;

/* It starts as {.summary = {window, scale}}. */
typedef struct {
    Summary summary;
    uint64_t size;     /* of the group, if it is on a tape */
    Cursor head, tail; /* the next rows to enter the frame, and to leave it */
    Cursor pick;       /* at the value that was last picked */
    uint64_t passed;   /* rows before that which count */
    Buf result;        /* the last, while the frame stays the same */
    uint64_t rank;
    Buf ranked; /* what the row of that rank was sorted by */
} Frame;

void frame_start(Frame *frame, const Tape *group, uint64_t size);

/* Puts the field for the group's next row. */
void frame_put(Frame *frame, const Record *record, uint64_t place, Rows *out);

void frame_free(Frame *frame);
