/* The part of the machine that a job or a task may use, and how its commands hear of it. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t threads, memory;
} Share;

Share whole_share(void); /* THREADS and MEMORY */

/* Sets the environment for a pipeline of so many commands. */
void export_share(Share share, size_t commands);
