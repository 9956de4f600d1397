/* Adds the file or folder SOURCE to the raw TABLE, for DAY and HOUR, or by the times in the column
 * SPLIT. All of it is copied and checked first, and then goes in as one change to ODS.
 *
 * Empty files in a partition say how its files came. .pieces/NAME: NAME is a piece of a split file,
 * which loading that file again replaces. .replaced/NAME: NAME took the place of all that was
 * there, so those are not missed. */
#pragma once

#include <stdbool.h>

#define PIECE_MARKS ".pieces"
#define REPLACEMENT_MARKS ".replaced"

bool load(void);
