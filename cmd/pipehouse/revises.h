/* A table whose schema has @revises lists in each manifest the earlier days that its rows are
 * about. A job that looks ahead reads only the partitions that name its day, so a day about which
 * nothing new is known stays as it is, and no script runs for it. */
#pragma once

#include "job.h"

/* Appends the manifest's line, if the table has one, for the rows in a folder. */
void list_revised_days(Buf *lines, const Definition *table, const char *folder);

/* Whether the job has a use for an input, going by the manifest that the input has now. */
bool is_of_concern(const Job *job, const Need *need, const Partition *input);

/* For a job whose inputs have all been made. */
void drop_inputs_of_no_concern(Job *job);
