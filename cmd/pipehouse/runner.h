/* Runs the wanted jobs, each in a process of its own, as their inputs are finished and cores are
 * free. Beside them one process publishes the drafts, in the order in which they were finished, so
 * never before their inputs. */
#pragma once

#include "job.h"

/* True if anything was built or found damaged, so that the jobs must be judged again. If a draft
 * cannot be published, the program ends. */
bool run_jobs(const Jobs *jobs);
