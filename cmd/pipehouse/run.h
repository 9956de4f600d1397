/* Running a job's script. A script gets, after the arguments that its rule gives it, a folder to
 * write TABLE.tsv files in if it makes several tables, and then its inputs. A script that makes one
 * table writes it to standard output. */
#pragma once

#include "job.h"
#include "share.h"

/* The folder that a job works in. open_stage makes it anew. */
const char *job_stage(const Job *job);
void open_stage(const Job *job);

/* Leaves the tables in STAGE/out and the tallies in STAGE/tally, and adds to `adapted` the folders
 * that adapters filled. False if anything failed. */
bool run_script(const Job *job, Share share, Names *adapted);

typedef struct {
    Names words;
    const char *output; /* for its standard output, or NULL */
} Call;

/* The part of that which comes before the script is run. It sets the environment. */
Call prepare_call(const Job *job, Share share, Names *adapted);

/* Sets the environment that a script or an adapter expects. */
void enter_stage(const char *stage, const char *key, const char *encodings);
