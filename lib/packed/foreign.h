/* Formats that are recognised but not read. */
#pragma once

#include "bytes/str.h"

/* A message that names the format and a command that unpacks it, or NULL if it is none of them.
 * `head` is the start of the data. The path may be empty. */
const char *foreign_format(Str head, Str path);
