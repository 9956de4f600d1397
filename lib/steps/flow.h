/* How rows go from step to step within one block, for the loop and the chain. */
#pragma once

#include "steps/step.h"

#define EACH_BLOCK(block, first) for (Block *block = (first); block; block = block->later)
#define EACH_TAKER(taker, giver) for (Block *taker = (giver)->then; taker; taker = taker->sibling)

/* Gives the rows of the block's page to its step. */
void flow_page(Block *block, void *job);

/* Gives the next step the text that has been put in out[0], if there is a next step. */
void flow_text(Block *block);

/* Runs the commit function, if it has work. The block has its turn. */
void flow_commit(Block *block);

/* The loop has these. */
void loop_batches(Step *step);
void block_await_turn(Block *block);
