/* Memory that lasts until the program ends, so nobody owns it. The engine keeps its tables,
 * partitions and jobs there, with their paths and messages. Not for threads. */
#pragma once

#include "bytes/buf.h"

void *keep_zeroed(size_t size);
const char *keep(Str text); /* a copy, ended by NUL */
PRINTF(1, 2) const char *compose(const char *format, ...);
const char *parent_of(const char *path); /* which has a slash */
