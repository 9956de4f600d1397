/* A column for every leaf of any document. The header is known only when all input has been read,
 * so the rows wait in TMPDIR. */
#pragma once

#include "plan.h"
#include "rows/command.h"

/* Reads the command's input and writes standard output. The leaves follow the plan's columns. */
void write_leaves(Command *command, Plan *plan);
