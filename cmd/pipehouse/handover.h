/* The hand-over: while a table is written, a table that is made from it gets its rows, in the same
 * process. This is only a quicker way to fill their stages. Each job is then checked and published
 * as ever, in its own turn. If anything fails, the stages are emptied and each script runs alone,
 * so no table fails with another. */
#pragma once

#include "run.h"

/* In the build's process, as a job starts: sets handed_to and handed_by, down a line of jobs. */
void choose_takers(Job *job);

/* Its stage has been filled by the job that it reads. */
bool is_handed(const Job *job);

/* In the job's process: fills its stage and those of its takers. False if it could not. */
bool hand_over(const Job *job, const Call *call, Share share);
