/* A bar on standard error for a long read. A build that runs on a terminal asks for it by putting
 * a label in PIPEHOUSE_PROGRESS. */
#pragma once

#include "rows/reader.h"

typedef struct {
    const char *label;        /* NULL if there is no bar */
    uint64_t total, finished; /* bytes of all files, and of those that have been read */
    double due;
    bool shown;
} Progress;

void progress_start(Progress *progress, const Reader *reader);
void progress_update(Progress *progress, const Input *input, const Page *page);
void progress_end(const Progress *progress);
