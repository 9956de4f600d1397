/* The files FOLDER/KEY/NAME that one file is split into. No descriptor stays open and memory is
 * bounded, however many they are. Zeroed but for the first two members, it has no piece. */
#pragma once

#include "bytes/array.h"
#include "groups/table.h"

typedef struct {
    char *path;
    Buf unwritten;
} Piece;

typedef struct {
    const char *folder, *name;
    Buf head; /* what each piece begins with */
    ARRAY(Piece) list;
    Table by_key; /* a record's order is its piece's index */
    size_t unwritten;
} Pieces;

/* The index of a key's piece, which is begun if it is new. */
size_t pieces_find(Pieces *pieces, Str key);
void pieces_append(Pieces *pieces, size_t index, Str bytes);
void pieces_close(Pieces *pieces);
