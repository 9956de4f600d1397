/* The threaded loop. Blocks are worked on by many threads at once and then committed, one at a
 * time and in order: that is when their rows are written and their rejects counted, so the result
 * does not depend on the number of threads. */
#pragma once

#include "rows/block.h"
#include "rows/command.h"

/* A block for each page of the reader. Work takes all its rows, with next_row. In a step this is
 * for other tables than its input, and makes no rows. */
void loop_rows(Command *command, Reader *reader, const Loop *loop);

/* Blocks without input, whose index runs from 0 to n - 1. A step hands their rows on. */
void loop_pieces(Command *command, size_t n, const Loop *loop);

static inline size_t block_output_size(const Block *block)
{
    size_t size = 0;
    for (size_t i = 0; i < block->outputs; i++)
        size += block->out[i].text.n;
    return size;
}

/* For work that may write without bound: between rows, hands them on, or writes them out if it is
 * the block's turn, and waits for that if there are many. Not for loops whose commit looks at the
 * rows. */
void block_write_early(Block *block);
static inline void block_drain(Block *block)
{
    if (block_output_size(block) >= block->next_drain)
        block_write_early(block);
}
