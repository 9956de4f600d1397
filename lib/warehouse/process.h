/* Starting, running and ending other processes. */
#pragma once

#include <sys/types.h>

#include "bytes/names.h"

/* Forks. The child is killed if its parent ends. */
pid_t start_process(void);

_Noreturn void become_program(const Names *words);

/* Returns its exit status, as a shell would. If a signal ended it, that is told. */
int await_child(pid_t child, const char *name);

/* Runs a program to the end of all that it started, from and to files if those are named. Returns
 * the highest exit status of any of them. The caller must have no other children. */
int run_program(const Names *words, const char *input, const char *output);

/* Ends the children, then the orphans that they leave, and so on, and waits for them all. Each has
 * a moment to tidy up. The caller is a subreaper; see prctl(2). */
void end_descendants(void);
