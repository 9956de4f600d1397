/* Makes what a script wrote fit to be stored: the schema's header, once, and every value in the
 * form of its type. If it cannot be, the process ends. */
#pragma once

#include "job.h"
#include "packed/pack_file.h"
#include "warehouse/account.h"

/* The script has left FOLDER.tsv, or parts in FOLDER. They end up there, packed as COMPRESS says.
 * Returns how many rows they have. What the table's checks find is added to findings, as lines
 * for the manifest. */
uint64_t finish_parts(const char *folder, const Job *job, const Definition *table,
                      const Account *account, Buf *findings, size_t threads);

bool index_part(const char *path); /* false if it needs no index */
