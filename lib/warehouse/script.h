/* A pipeline script or an adapter, with all that shapes its rows: its code, the files that it names
 * and the settings that they use. A script is read once, and kept. */
#pragma once

#include "bytes/buf.h"
#include "bytes/names.h"

typedef struct {
    const char *path;
    Names files;       /* the script and its helpers */
    Names programs;    /* those of them that are in shell, awk or Python */
    Buf code;          /* their text, the shell's comments apart */
    uint64_t hash;     /* of those files, comments and descriptions apart */
    Names used;        /* the settings that they use */
    Buf settings;      /* a manifest line for each of those */
    size_t commands;   /* at most so many of its commands run at once */
    const char *split; /* how its inputs may be cut up, if a line "# split: HOW" says so */
    bool checks_rows;  /* a line "# rows: checked" says that its rows fit their schemas */
    bool hands_over;   /* "# hand-over: yes": all that it does is to exec a filter */
    bool stands_alone; /* "# standing: own day": the earlier days of a window are only its memory */
} Script;

/* Every file beside an adapter, but the other adapters, counts as its helper. */
const Script *script_named(const char *path);

/* What bash reads before a script, from the pipelines folder. */
#define SCRIPT_PRELUDE "engine/prelude.sh"
