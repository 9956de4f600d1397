/* The passes that make a plan quick, in the order in which they run. None changes its rows. */
#pragma once

#include "sql/plan/plan.h"

/* Moves each condition as far down as it can go. One on partition keys ends in its scan. */
Plan *push_conditions(Plan *plan);

/* Finds the slices that each scan reads, and guesses every node's rows from their sizes. By those
 * it orders the joins and chooses the side that each holds. Then it gives them their keys. */
Plan *order_joins(Plan *plan, Catalog *catalog, Names *taken);

/* Tells each node which of its columns are wanted, and drops the work for the others. */
void prune_columns(Plan *plan, const Names *wanted);

/* ---- What the passes share. */

typedef ARRAY(Plan *) Plans;

/* The inputs and conditions of inner joins that follow one another. */
void flatten_joins(Plan *plan, Plans *inputs, Terms *conditions);

/* The most that a condition says about these columns alone, or NULL. */
Term *implied_about(Term *condition, const Names *columns);

/* For a = b, or a <=> b: whether one side has only the first columns, and the other the second. */
bool is_join_key(const Term *condition, const Names *first, const Names *second);

void choose_slices(Plan *scan, Catalog *catalog);
void estimate_rows(Plan *plan); /* from those of its inputs */
double selectivity(const Term *condition);
