/* The commands that are steps. Each is a file or a folder here, and defines one Filter. */
#pragma once

/* Runs that filter and those that --then adds, with the words from argv[1] on. Returns 0. */
int filter_run(const char *name, int argc, char **argv);
