/* A draft is a partition that is finished and checked, but perhaps not yet on the disk, let alone
 * in its place. Later jobs read it where it is, so that the cores need not wait for the disk:
 *
 *   make (partition build, for each job) | partition release
 *
 * Drafts are published in the order in which they were finished, so never before their inputs. */
#pragma once

#include "job.h"

/* In a job, before anything else: from now on standard output is for drafts alone. */
void drafts_open(void);

/* Makes a staged folder the partition's draft. */
void draft_submit(const Job *job, const Partition *partition, const char *staged, double seconds);

/* Publishes the drafts that standard input names, with a line of progress for each. */
void release_drafts(void);
