/* Runs a target in a child, and stays outside the lock to answer for it. On TERM, INT or HUP it
 * ends every process that the target started, tidies up, and then dies of that signal. */
#pragma once

#include <stdbool.h>

typedef struct {
    int (*run)(const void *context, const char *scratch); /* returns the exit status */
    const void *context;
    void (*tidy)(void); /* called here, when all those processes have ended */
    bool needs_scratch; /* a private folder in TMPDIR, which is removed at the end */
    bool holds_lock;    /* so it must not wait for a reader, nor leave a process behind */
} Work;

int supervise(const Work *work);
