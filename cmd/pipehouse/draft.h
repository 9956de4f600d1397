/* A draft is a partition that is finished and checked, but perhaps not yet on the disk, let alone
 * in its place. Later jobs read it where it is, so that the cores need not wait for the disk. */
#pragma once

#include "job.h"

const char *drafts_folder(void);
const char *draft_path(const Partition *partition);

/* In the job's process: makes a staged folder the partition's draft. */
void draft_submit(Partition *partition, const char *staged);

/* In the build's process: from now on the draft is the partition. */
void draft_adopt(Partition *partition);

/* Puts the jobs' drafts in their places, with a line of progress for each. */
void publish_drafts(const Jobs *jobs);

/* Checks the hashes of a stored partition, and finds a folder of just the files that its manifest
 * lists. False if it is damaged. */
bool open_input(Partition *partition);
