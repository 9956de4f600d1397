/* Each time that a partition is replaced by other rows, .state records when, why and by how much.
 */
#pragma once

#include "job.h"

/* For a draft that is about to be published, after all that it was made from. */
void note_revision(const Job *job, const Partition *partition);

void print_revisions(void); /* of the ADS tables, or of TABLE */
