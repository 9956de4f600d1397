/* What person and erase do with one partition, or with one file that lies in none. */
#pragma once

#include "rewrite.h"
#include "search.h"
#include "warehouse/partition.h"

#define NO_PERSON "no schema says which column is the person; see @people in pipehouse-schema(5)"

typedef enum { SHOW_ROWS, COUNT_ROWS, REMOVE_ROWS } Action;

typedef struct {
    uint64_t rows; /* that were found, and removed if that was asked */
    uint64_t left; /* files that may still have such rows */
} Outcome;

typedef struct {
    const Ids *ids;
    Action action;
    const Definition *table; /* NULL if no schema describes it */
    Partition *partition;    /* of a raw table, or NULL */
    const char *path, *name;
    const char *work; /* a folder in .tmp */
    Outcome *outcome;
} Sweep;

/* Searches one of its files, and shows the rows if that is asked. A file that cannot be read is
 * named, and then nothing is found. */
Found sweep_file(const Sweep *sweep, const char *path, Reading reading);

/* Sweeps a file that is to be rewritten. If it cannot be, it is named, and nothing is found. */
Found sweep_rewritable(const Sweep *sweep, const char *path, Reading reading);

/* Sweeps a file that must not have the people, since it cannot be rewritten for that reason. */
void sweep_unwritable(const Sweep *sweep, const char *path, Reading reading, const char *reason);

void leave_file(const Sweep *sweep, const char *path, const char *reason);

void sweep_raw(const Sweep *sweep);
void sweep_stored(const Sweep *sweep);
