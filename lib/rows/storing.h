/* A command that has taken the place of a build's script, by exec, stores its tables itself:
 * nothing comes after it that could add to them, or read them as plain text. The build says how,
 * in the environment:
 *
 *   PIPEHOUSE_STORE    the script's parent and the folder of its tables, as in 123/stage/out/
 *   PIPEHOUSE_UNREAD   the files there that it will not read again, each with a slash after it
 *   PIPEHOUSE_SAMPLED  likewise, those that it wants some lines of */
#pragma once

#include "packed/packing.h"

typedef struct {
    Packing packing;
    bool is_unread, is_sampled;
} Storing;

/* For a file that is open and empty. It is all zero unless that is such a table. */
Storing storing_of(int fd);
