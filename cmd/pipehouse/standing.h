/* How far a partition can be trusted. It has the worst standing of itself and of what it is made
 * from, on its own day or in a window of days. A running state passes on no old gaps. */
#pragma once

#include "job.h"

/* From the best to the worst. What is incomplete must not pass for whole because it is stale too.
 */
typedef enum { FINAL, PROVISIONAL, OUT_OF_DATE, INCOMPLETE, NOT_BUILT } Grade;

typedef struct Standing {
    Grade grade;
    const char *reason; /* "" if it is final */
    const char *as_of;  /* HH:MM if it has only today so far, or NULL */
    const Job *stale;   /* the job whose own change makes it out of date, or NULL */
} Standing;

Standing standing_of(const Partition *partition); /* whose job, if it has one, is judged */
const char *grade_name(Grade grade);

/* A row for each of the tables and each of its partitions from FROM to TO. */
void print_standings(char **tables);
