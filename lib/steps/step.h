/* A step is one use of a filter. Steps that --then joins are a chain: they share a process, its
 * threads and its memory, and each hands its rows to the next. A command is a chain of one or
 * more, between a reader and a writer. lib/filters/tsv-sort.c is a short example.
 *
 * A step hands on rows in one of two ways, and in a block only in one of them:
 *   - as batches, with hand_on, where it keeps fields that it was given;
 *   - as text in block->out[0], with block_drain, where it makes new rows. */
#pragma once

#include "steps/batch.h"
#include "steps/loop.h"

typedef struct Step Step;

typedef struct {
    Command command; /* its name, synopsis, about and shares */
    size_t job_size;

    /* Calls command_parse with the filter's options, and refuses what it can. */
    void (*parse)(Step *step, int argc, char **argv);

    /* Threads and memory are settled. Calls step_input, finds its columns with reader_column, and
     * calls step_output. After that it may read other tables, with loop_rows. */
    void (*open)(Step *step);

    /* Many threads call this at once. It may change the batch, but not the arrays that it points
     * to. The block's arena is emptied afterwards, unless the step has a commit function. */
    void (*take)(Batch *batch, void *job);

    /* Optional. The input has ended. It may make rows, with loop_pieces or shuffle_reduce. */
    void (*finish)(Step *step);
} Filter;

struct Step {
    Command command;
    const Filter *filter;
    void *job;         /* the filter's own, zeroed at first */
    bool holds;        /* parse sets this if the step needs a share of the memory */
    bool ends;         /* and this if it writes files, and has no step_output */
    bool reads_itself; /* and this if an option of its own is about reading, so it must be first */
    const char *zone;  /* and this if it has a time zone of its own */

    /* Open may set this. It follows one or more takes of a block, in input order and one at a time.
     * The text in block->out waits for it. The block's aside and arena are emptied afterwards. */
    void (*commit)(Block *block, void *job);

    /* For lib. */
    Step *before, *after; /* in its link; see chain.h */
    Step *giver;          /* whose rows it takes, in its link or not */
    Step *sibling;        /* the next that takes the same rows */
    Step *next;           /* in the chain; a giver comes before its takers */
    struct Feed *feed;    /* one of its takers', which the others may share */
    const struct Link *link;
    Input origin;  /* stands for the step before, as if it were a file */
    bool *wanted;  /* of its output, by the step after */
    size_t blocks; /* that earlier loops have given it */
};

/* The operands, or the columns of the step before. A step is given only the columns that it has
 * asked the reader for, or passes on to a step that wants them. */
Reader *step_input(Step *step);

/* Names the columns that the step hands on, and opens the rest of the chain. It comes before any
 * command_output. */
void step_output(Step *step, const Names *columns);

/* For columns with commas between them: step_output, or with a path, command_output. */
void step_output_to(Step *step, const char *path, const char *columns);

/* After step_output: whether any later step looks at that column of the output. */
bool step_is_wanted(const Step *step, size_t column);

/* After step_output: the input's first n columns are also the output's first. */
void step_passes(Step *step, size_t n);

/* Hands on the rows that are not gone. The batch's columns are those of step_output. */
void hand_on(Batch *batch);

/* The same for some rows, in this order. It does not count those that it leaves out. */
void hand_on_rows(Batch *batch, const uint32_t *rows, size_t n);

/* Between rows of text: those put since the last call came of this line of a batch. */
static inline void made_of(Block *block, uint32_t line)
{
    while (block->then && !block->numbers_rows &&
           block->origins.n + block->passed_rows < block->out->count)
        *ARRAY_PUSH(&block->origins) = line;
}
