/* A whole table in memory, with the sums that the options declare among its counts. */
#pragma once

#include "rows/loop.h"

typedef struct {
    Names key, sums, row_sums; /* a name in the last two is an option's whole argument */
    const char *order;
} CubeOptions;

/* Dies of misuse if the options do not fit the table. */
void cube_open(const CubeOptions *options, Reader *reader, const Names *counts, uint64_t most);

/* In a commit function. The row's counts are whole numbers or NULL. */
void cube_add(Block *block, const Row *row, bool has_few_people);

/* Decides, and then gives each row in input order, with a flag for each column that is hidden. */
void cube_settle(void (*take)(const Row *row, const bool *hidden, void *context), void *context);
