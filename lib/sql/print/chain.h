/* A stage that is still being written: where its rows come from, and its filters so far. */
#pragma once

#include "sql/plan/plan.h"
#include "sql/print/pipeline.h"

typedef struct {
    Pipeline *pipeline;
    Words files; /* until the first filter has them */
    Words words;
    const char *filter; /* the last, or NULL */
    bool has_kept;      /* that is a tsv-map with --keep */
    bool is_lenient;
    Names columns; /* of its rows; empty if there may be any */
} Chain;

#define ANY_ROW "any row" /* the one column of rows of which none is wanted */

Chain chain_of_file(Pipeline *pipeline, size_t file);
Chain chain_of_lines(Pipeline *pipeline, Names lines);

void add_filter(Chain *chain, const char *name);
void add_word(Chain *chain, const char *word);
void add_option(Chain *chain, const char *option, const char *value);
void make_lenient(Chain *chain);
void add_calculation(Chain *chain, const char *name, const Term *value);

/* Leaves only these columns, each as NAME or as NAME=OLD. */
void keep_columns(Chain *chain, const Names *columns);
void add_renaming(Names *columns, const char *name, const char *old);

void omit_header(Chain *chain);

/* These end the stage. A file of 0 is standard output. */
void chain_write(Chain *chain, size_t file);
size_t chain_save(Chain *chain); /* to a new file */

Chain read_table(Pipeline *pipeline, Plan *scan);

/* Adds the stages that the plan needs, and returns its last. That has the wanted columns. */
Chain chain_plan(Pipeline *pipeline, Plan *plan);
