/* One run of one script, as a rule describes it, and whether it is due. A job is kept until the
 * program ends. */
#pragma once

#include "partition.h"

typedef enum {
    NEED_TABLE,
    NEED_RAW,     /* ods/TABLE/KEY */
    NEED_HISTORY, /* history/TABLE/KEY: that partition, and the history that it was built on */
    NEED_EMPTY,   /* empty/TABLE: a header, where there is no earlier day */
} NeedKind;

typedef struct {
    NeedKind kind;
    Partition *partition;
    Names files; /* of a raw partition */
} Need;

typedef enum {
    BUILT,
    STALE,
    MISSING,
    RETIRED, /* it is kept, since what it was built from is no longer there */
    GONE,    /* neither it nor its raw data is there, and it was not asked for */
} State;

typedef struct Job {
    const char *words[3]; /* outputs, needs and command, as given */
    Partition **outputs;  /* none in a job that only asks for raw data to be there */
    size_t output_count;
    Need *needs;
    size_t need_count;
    Names command; /* the script and its first arguments */
    Names files;   /* others in the pipelines folder that it depends on */
    const char *key;

    /* Set by job_assess. */
    State state;
    char *why;            /* or NULL */
    bool purged;          /* a raw partition that it was built from is now empty */
    Buf recipe;           /* the manifest's lines on what it is made from */
    uint64_t fingerprint; /* of the raw files, with their times */
    size_t depth;         /* in a plan: the longest chain of due jobs before it */
} Job;

Job *job_parse(const char *outputs, const char *needs, const char *command);

/* Compares what is stored with what is there now. In a plan, the jobs that it needs have been
 * assessed before. */
void job_assess(Job *job);

/* The one that it goes by. */
static inline const Partition *job_partition(const Job *job)
{
    return job->output_count ? job->outputs[0] : job->needs[0].partition;
}

static inline bool job_is_due(const Job *job)
{
    return job->state == STALE || job->state == MISSING;
}

/* A raw partition without data, of a table that ODS does have. */
bool need_is_missing(const Need *need);

/* These write to .state. */
void job_mark_retired(const Job *job);
void mark_built(const Partition *output, uint64_t fingerprint, Str manifest);
