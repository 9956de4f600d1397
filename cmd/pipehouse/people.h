/* Which tables are about single people, and where in them the person stands. A schema says so with
 * @people. What it leaves out follows from the other schemas and from the rules. */
#pragma once

#include "job.h"

typedef struct {
    bool is_personal; /* a raw table is, if such a table reads it */
    bool is_derived;  /* it has @people, or is made from a table that has */
    Names columns;    /* that name the person */
    Names paths;      /* where the lines of a raw table are JSON */
} People;

const People *people_of(const Definition *table);

static inline bool names_person(const Definition *table)
{
    return people_of(table)->columns.n || people_of(table)->paths.n;
}

bool is_person_column(Str name);      /* in some table */
bool may_read_people(const Job *job); /* an adapter may drop them before any schema tells */
