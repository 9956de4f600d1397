/* What the make rules say. make runs no script: given targets, engine/rules.mk prints the job that
 * makes each of them and all that it rests on. */
#pragma once

#include "job.h"

typedef struct {
    const char *name;
    Names sources;        /* SUBJECT.sources, if its rules set that */
    bool default_goals;   /* its rules do not replace SUBJECT.goals */
    const char *lacking;  /* the settings of SUBJECT.needs that have no value, or "" */
    Definitions tables;   /* those that have a rule */
    Definitions ancestry; /* those, and all that they rest on */
} Subject;

typedef ARRAY(Subject) Subjects;

/* What the rule of a table reads, whatever the day. */
typedef struct {
    bool has_rule;
    const Subject *subject; /* NULL without a rule, or if its folder has no rules.mk */
    Definitions inputs;
    Definitions ancestry; /* the table, and all that it rests on */
    bool cumulative;      /* it reads the day before, or all earlier days */
    bool revised;         /* it reads the next so many days */
    bool windowed;        /* it reads the last so many days */
} Lineage;

const Subjects *all_subjects(void);
const Lineage *lineage_of(const Definition *table);
const Jobs *sample_jobs(void); /* one for each rule */

/* Why no build could make a table whose rule is well written, or NULL. */
const char *find_rule_fault(const Definition *table);

/* Adds the jobs that the targets rest on. A target may be a make expression. */
void ask_rules(Jobs *jobs, const Names *targets);
