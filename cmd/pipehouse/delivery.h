/* Whether what a job has stored is all that there should be, by its tables' checks and its
 * manifest; see pipehouse-standing(7). */
#pragma once

#include "job.h"

#define MISSING_FEED "missing feed "

/* Why it is incomplete, or NULL; also NULL if ACCEPT_DAYS has it. Ask only when no job runs. */
const char *find_shortfall(const Job *job);

/* HH:00, the last full hour of a job of today, or NULL if its rows have no times. */
const char *find_last_full_hour(const Job *job);

/* What $$(call holes,TABLE) gives a script: a table of hour, group and feed. It is empty but for
 * its header if nothing is lost. The text lasts until the next call. */
Str list_holes(const Definition *table, const char *key);
Str list_no_holes(const Definition *table);

/* After a build: names what is incomplete, once, and remembers what has only today so far. */
void review_deliveries(const Jobs *jobs);
