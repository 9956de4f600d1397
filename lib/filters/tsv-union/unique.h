/* Rejects each row whose key an earlier row had. Keys are held in memory while they fit. After
 * that, rows and rejects are held back in shuffles, and come out in their order at the end. */
#pragma once

#include "groups/shuffle.h"

typedef struct {
    Command *command;
    const char *columns; /* of the key, for messages */
    Table seen;
    Shuffle *by_key, *by_line; /* once the keys no longer fit */
    uint64_t held;             /* rows and rejects */
    Buf record;
} Unique;

/* While working: tells of the row that has just been put in the block's out[0]. */
void unique_note(Block *block, uint32_t line, Str key);

void unique_commit(Unique *unique, Block *block);
void unique_finish(Unique *unique);
