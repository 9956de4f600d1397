/* A recipe is the first part of a manifest: how a partition is made, and from what. A stored
 * partition is up to date while its job has the same recipe. */
#pragma once

#include "job.h"

Str recipe_of(const Job *job);        /* lasts until the next call */
uint64_t recipe_hash(const Job *job); /* of that, and of when its raw files changed */

/* Why the job's outputs are not what it would make now, or NULL. */
const char *find_change(const Job *job);

/* True if the manifest has the job's scripts, schemas and settings, whatever its inputs were. */
bool has_same_method(const Job *job, const Manifest *manifest);

/* Writes to .state what is known of an output that has been published. */
void note_published(const Job *job, const Partition *output);
