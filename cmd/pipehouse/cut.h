/* Copies a file without some of its lines. All other bytes stay, and it is packed as it was. */
#pragma once

#include "search.h"
#include "warehouse/manifest.h"

typedef enum {
    CUT_OUT,
    CUT_BLANK, /* for a copy that is read once: the line ends stay, and with them the numbers */
} Cut;

/* Returns the size and hash of the copy. That of Parquet or ORC is a table stream. */
Contents cut_lines(const Found *found, const char *from, const char *to, Cut cut);
