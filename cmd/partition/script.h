/* What can be told from the text of a pipeline script, or of a file that it needs. */
#pragma once

#include "bytes/buf.h"

typedef struct {
    char *path;
    uint64_t hash;
    Buf settings;    /* a manifest line for each setting that the text expands */
    size_t commands; /* at most so many of its commands run at once */
    char *split;     /* how its inputs may be cut up, if a line "# split: HOW" says so */
} Script;

const Script *script_named(const char *path); /* read once, and kept */
