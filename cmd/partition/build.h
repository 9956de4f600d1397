/* Does a job, if it is still due: runs it in a staging folder, checks the result, submits it. */
#pragma once

#include "job.h"

void build(Job *job);
