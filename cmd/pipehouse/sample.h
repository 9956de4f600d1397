/* Takes the census of a partition. So that it costs the same at any size, the rows of a large one
 * are counted at evenly spread places only. The same files give the same counts. */
#pragma once

#include "job.h"
#include "warehouse/account.h"

bool is_sampled(const Definition *table); /* whether its checks need a census */

/* Adds the manifest's lines `sample` and `count` for the parts that a job's script wrote, if the
 * table is sampled. */
void sample_parts(Buf *lines, const Job *job, const Definition *table, const Names *parts,
                  const Account *account);
