/* What every command does the same way: the shared options, help, opening inputs and outputs,
 * and the final account. A main that is no step (steps/step.h) is command_parse, command_input,
 * command_output, a loop, and command_finish. */
#pragma once

#include "rows/options.h"
#include "rows/reader.h"
#include "rows/tally.h"

/* Which of the shared options a command has. With none, or only the first, it leaves no tally. */
enum {
    SHARES_THREADS = 1, /* --threads, --memory */
    SHARES_INPUT = 2,   /* --encoding, --rejects */
    SHARES_COLUMNS = 4, /* --input-columns, --transform */
    SHARES_OUTPUT = 8,  /* --omit-header */
    SHARES_ALL = 15,
    SHARES_THEN = 16, /* a step has --then, and its chain settles its threads and memory */
};

typedef struct Command {
    const char *name;
    const char *synopsis; /* what follows the name; a line for each form */
    const char *about;
    unsigned shares;

    /* The rest is set by command_parse. */
    Names operands;
    Dialect dialect; /* the command may add to it before command_input */
    bool omit_header, raw_output;
    char **rest;       /* the words after --then, or NULL */
    struct Step *then; /* the first step that takes its rows */
    size_t threads;
    size_t memory; /* for what it holds of its input; lib's own buffers are already taken off */
    Tally tally;
    Reader *reader;
    Writer **writers;
    size_t outputs;
    Courier *courier; /* that they share, or NULL */
} Command;

/* Does not return after --help, --version or misuse. */
void command_parse(Command *command, const Option *options, int argc, char **argv);

/* Settles those that are 0, and takes what the threads need off the memory. */
void settle_resources(size_t *threads, size_t *memory);

Reader *command_input(Command *command); /* the operands */

/* Opens the next of the command's writers ("-" is standard output) and writes the header, if there
 * are columns. The rows in a block's out[i] go to the writer that was opened i-th. A file that
 * the command reads is refused, so inputs are opened first. With no path, the writer is NULL. */
Writer *command_output(Command *command, const char *path, const Names *columns);

void command_close(Command *command);
_Noreturn void command_finish(Command *command); /* closes it, and exits */
