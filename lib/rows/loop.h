/* The threaded loop. Blocks are worked on by many threads at once and then committed, one at a
 * time and in order: that is when their rows are written and their rejects counted, so the result
 * does not depend on the number of threads. */
#pragma once

#include "rows/block.h"
#include "rows/command.h"

typedef struct {
    void (*work)(Block *block, void *context);
    void (*commit)(Block *block, void *context); /* optional; may still add rows and rejects */
    void *context;
} Loop;

/* A block for each page of the reader. Work takes all its rows, with next_row. */
void loop_rows(Command *command, Reader *reader, const Loop *loop);

/* Blocks without input, whose index runs from 0 to n - 1. */
void loop_pieces(Command *command, size_t n, const Loop *loop);

/* For work that may write without bound: between rows, writes them out if it is the block's turn,
 * and waits for that if there are many. Not for loops whose commit looks at the rows. */
void block_write_early(Block *block, size_t size);
static inline void block_drain(Block *block)
{
    size_t size = 0;
    for (size_t i = 0; i < block->outputs; i++)
        size += block->out[i].text.n;
    if (size >= block->next_drain)
        block_write_early(block, size);
}
