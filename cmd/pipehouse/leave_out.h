/* Keeps erased people out of a build. A script is given copies of the raw files that have them, so
 * it need know nothing of this. While nobody is erased, no file is looked at. */
#pragma once

#include "job.h"

/* `folder` is the raw partition's, or what its adapter made of it. Returns the one to be read, and
 * leaves a tally in the stage that counts their rows as filtered. */
const char *leave_out_erased(const Partition *raw, const char *folder, const char *stage);

void leave_out_of_rejects(const char *path); /* an adapter has seen their lines */

/* Appends to an unfinished manifest, if only erased people make it differ from the last one, the
 * line by which later tables still know it. */
void put_erased_line(Buf *text, const Job *job, const Partition *output);
