/* The hand-over: while a table is written, the tables that are made from it get its rows, in the
 * same process. This is only a quicker way to fill their stages. Each job is then checked and
 * published as ever, in its own turn. If anything fails, the stages are emptied and each script
 * runs alone, so no table fails with another. */
#pragma once

#include "run.h"

/* Whether a job of its key that could be handed the giver's rows must wait for the other too. */
bool holds_up_takers(const Job *other, const Job *giver);

/* In the build's process, as a job starts: sets handed_by in its takers, and in theirs. */
void choose_takers(Job *job, size_t memory);
bool has_takers(const Job *job);
void dismiss_takers(Job *job); /* they must read what is stored */

/* Its stage has been filled by the job that it reads. */
bool is_handed(const Job *job);

/* In the job's process: fills its stage and those of its takers. False if it could not. */
bool hand_over(const Job *job, const Call *call, Share share);
