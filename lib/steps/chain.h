/* Makes a chain of command lines, and takes it through its stages. */
#pragma once

#include "steps/step.h"

/* A filter and those that its --then adds. A chain of several links does what these would do one
 * after the other, if each read the file that an earlier one wrote. */
typedef struct Link {
    int argc;
    char **argv;        /* the first is the filter's name */
    char **environment; /* if it has one of its own */
    const char *output; /* in place of standard output, or NULL */

    /* Of a later link: the index of the one that it reads, its only operand, and the file in that
     * which holds the rows. Neither is opened. */
    size_t giver;
    const char *input, *input_file;
} Link;

/* `filters` are those that can be named, up to a NULL. */
void chain_run(const Filter *const *filters, const Link *links, size_t n);
