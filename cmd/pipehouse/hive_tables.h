/* What the other targets know of the tables that `hive` keeps. They name one [DATABASE.]TABLE. */
#pragma once

#include "bytes/names.h"

/* While each is visited, no statement changes its table. `parts` are the names of those there. */
void visit_hive_folders(void (*visit)(const char *folder, const Names *parts, void *context),
                        void *context);

void print_hive_status(void);

/* Warns of each table that has rows made from tables of people, and counts them. */
size_t warn_of_hive_people(void);

/* Questions of engine/hive.sh, which describes the answers. */
void print_hive_tables(char **none);
void print_hive_table(char **table);
void print_hive_definition(char **table);
void copy_hive_rows(char **table_and_folder);
