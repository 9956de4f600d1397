/* One job, in a process of its own: runs its script in a staging folder, checks what it wrote, and
 * leaves each output as a draft. */
#pragma once

#include "run.h"

void make_drafts(const Job *job, Share share); /* ends the process if it fails */
