/* The checks of values and references. They read every row of their column. */
#pragma once

#include "job.h"

/* Adds a manifest line `incomplete` for each check that the rows in the folder fail. */
void check_domains(Buf *lines, const Job *job, const Definition *table, const char *folder);
