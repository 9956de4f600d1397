/* What .state keeps of a job that failed, until the job succeeds: lines as in a manifest, with the
 * `cause`, and the counts and reasons if rows were rejected. It holds while the recipe is the same.
 */
#pragma once

#include "job.h"

void note_failure(const Job *job, const char *cause, Str more_lines);
void forget_failure(const Job *job);

Manifest
last_failure(const Job *job); /* its text is empty if the job has not failed as it is now */
const char *failure_cause(const Job *job); /* or NULL */

/* A feed of the job that has no file, though it has a folder in ODS, and that the job may not do
 * without; or NULL. */
const Partition *find_lacking_feed(const Job *job);

/* True of an earlier day's job that the build can do without, if its failure would be no news. */
bool is_hopeless(const Job *job);
