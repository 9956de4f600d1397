/* Raw files, rejects, temporary files and tables of people give nothing to "other". */
#pragma once

#include "warehouse/definition.h"

/* Also closes what an earlier release, or a feed, has left open. For the holder of the lock. */
void close_warehouse(void);

/* Only its folder, since a raw file whose mode changes looks as if it were delivered anew. What
 * this process creates from now on is closed too. */
void close_raw_table(const Definition *table);

void close_partition(const Definition *table, const char *folder); /* before it is published */
