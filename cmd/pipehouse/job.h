/* One run of one script, as a rule describes it. A job is kept until the program ends. */
#pragma once

#include "warehouse/partition.h"

typedef enum {
    NEED_ONE,      /* TABLE/KEY, or ods/TABLE/KEY */
    NEED_PARTS,    /* likewise with a shorter key: the hours of a day, or the days of a month */
    NEED_PREVIOUS, /* previous/TABLE/KEY: the last partition before the key */
    NEED_HISTORY,  /* history/TABLE/KEY: all before the key */
    NEED_LAST,     /* last/N/TABLE/KEY: those of the N days that end with the key */
    NEED_NEXT,     /* next/N/TABLE/KEY: those of the N days after the key that have come */
    NEED_KEPT,     /* keep/N/TABLE/KEY: none; prune keeps the N days that end with the key */
    NEED_EMPTY,    /* empty/TABLE: none */
    NEED_HOLES,    /* holes/TABLE/KEY: none; the script is told what that day has lost */
} NeedKind;

/* A prerequisite. Where it stands for no partition, the script is given an empty table. */
typedef struct {
    NeedKind kind;
    const Definition *table;
    const char *from, *until; /* of a range: its keys are at least `from`, and less than `until` */
    bool is_withheld;         /* from the script: it is for checks, or for prune */
    Partitions inputs;        /* of a range, set by the judge */
} Need;

typedef enum {
    UNJUDGED,
    BEING_JUDGED,
    UP_TO_DATE, /* what is stored is what the job would make */
    DUE,        /* it was never built, something has changed, or an input is due */
    DELETED,    /* it is up to date, but not all stored; it can be made again if it is needed */
    RETIRED,    /* it cannot be made again, so whatever is stored of it is kept */
    SKIPPED,    /* it was never built, and an input of its own day was deleted */
    BLOCKED,    /* it was never built, and cannot be built rightly */
} State;

typedef ARRAY(struct Job *) Jobs;

typedef struct Job {
    Partitions outputs; /* none in a job that only asks for raw data to be there */
    ARRAY(Need) needs;
    const char *command; /* the script and its first arguments */
    Names scripts;       /* that script, then the files that the rule names */
    const char *key;
    size_t number; /* in the order in which make printed the jobs: inputs first */

    /* Set by the judge. */
    State state;
    bool forced;
    bool wanted;        /* the build is to run it, if it is still due when its turn comes */
    bool is_aside;      /* its day is earlier, and the days that are asked for do without it */
    const char *change; /* why it is due, or NULL */
    const char *loss;   /* what it was made from and is gone, or NULL */
    const Partition *left_out; /* the latest of a range that it has to do without, or NULL */
    const Partition *given_up; /* the latest of those that had been built, or NULL */

    /* Set while the build runs. */
    bool ran, failed;
    bool is_excused; /* it was hopeless, so it is tried in silence and may fail */
    double seconds;
    size_t waits_for;      /* so many jobs must end first */
    Jobs readers;          /* the jobs that wait for this one */
    struct Job *handed_by; /* see handover.h */

    const struct Standing *standing; /* once it has been asked for */
    bool is_open;                    /* for prune: a late file may still change it */
} Job;

/* Reads OUTPUTS, NEEDS and COMMAND, with tabs between them. NULL if an output is no partition:
 * make also tries its rules on the shorter and longer keys that prerequisites may have. */
Job *job_parse(Str line);

/* The one that it goes by. */
const Partition *job_partition(const Job *job);

/* "TABLE=ENCODING ..." for its raw tables whose schemas name one. */
const char *job_encodings(const Job *job);

static inline bool need_is_range(const Need *need)
{
    return need->kind != NEED_ONE && need->kind != NEED_EMPTY && need->kind != NEED_HOLES;
}

static inline bool need_is_cumulative(const Need *need)
{
    return need->kind == NEED_PREVIOUS || need->kind == NEED_HISTORY;
}

/* `input` is a Partition **. A break leaves only one need. */
#define EACH_INPUT(input, job)            \
    ARRAY_EACH (each_need, &(job)->needs) \
        ARRAY_EACH (input, &each_need->inputs)
