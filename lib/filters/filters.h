/* The commands that are steps. Each is a file or a folder here, and defines one Filter. */
#pragma once

#include "steps/chain.h"

/* Runs that filter and those that --then adds, with the words from argv[1] on. Returns 0. */
int filter_run(const char *name, int argc, char **argv);

void filters_run(const Link *links, size_t n);
