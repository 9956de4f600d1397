/* Gives each job its inputs and its state, and marks the jobs that a build has to run. It changes
 * nothing on the disk, and can be called again when something has. */
#pragma once

#include "job.h"

void judge_jobs(const Jobs *jobs);

bool outputs_are_whole(const Job *job);
