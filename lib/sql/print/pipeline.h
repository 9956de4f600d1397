/* Commands that run one after another, and hand on their rows in temporary files. The same
 * pipeline is run or printed as a script. A zeroed Pipeline is empty. */
#pragma once

#include <stdio.h>

#include "bytes/array.h"
#include "bytes/names.h"

typedef struct {
    const char *text; /* NULL for a temporary file */
    size_t file;
} Word;

typedef ARRAY(Word) Words;

typedef struct {
    Words words; /* a filter with those that --then adds, or another program */
    bool is_filter;
    Names lines;          /* if there are no words: what it writes */
    size_t input, output; /* temporary files, from 1; 0 for the standard ones */
    const char *origin;   /* what it keeps, as messages name it; else NULL */
    bool is_done;
} Stage;

typedef struct {
    ARRAY(Stage) stages;
    ARRAY(int) files; /* their descriptors, or -1 */
    Names options;    /* for the first filter of each stage, such as --memory */
} Pipeline;

size_t pipeline_new_file(Pipeline *pipeline);

/* Copies what can be read only once, such as "-" or a pipe, to a new temporary file. It does that
 * now, since the plan depends on what is in it. */
size_t pipeline_keep(Pipeline *pipeline, const char *path);

/* The name by which this process and its children can read a file that has been written. */
char *pipeline_path(const Pipeline *pipeline, size_t file);

void pipeline_print(const Pipeline *pipeline, FILE *out);

/* Runs the stages that are not done, until one fails, and returns its exit status or 0. Their
 * warnings are gathered, and told at the end. A temporary file has no name, so none is ever left.
 * One that a stage reads is closed after the last such stage. */
int pipeline_run(Pipeline *pipeline);
