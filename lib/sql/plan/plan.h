/* What a query does to rows, as a tree. No two columns of a statement have the same name, so a
 * node only adds columns, and which of them are carried is settled last. Plans last until exit. */
#pragma once

#include "sql/catalog.h"
#include "sql/plan/term.h"

typedef struct Plan Plan;

/* Rows that several nodes use. */
typedef struct {
    Plan *plan;
    size_t uses;
    Terms asked;   /* for each use, a condition that its rows meet */
    size_t passed; /* how many uses a pass of the planner has met */
    Names wanted;
    size_t file; /* once they have been written */
} Shared;

typedef struct {
    Term *column, *value;
} Formula;

/* A result of groupcount or tsv-window: OPTION NAME=INPUTS:DETAIL, and the options that follow. */
typedef struct {
    Term *column;
    const char *option;
    Terms inputs;
    const char *detail; /* or NULL */
    Term *condition;    /* --if */
    Term *fallback;     /* --else */
    Names more;
    bool is_rounded; /* by --scale */
} Measure;

typedef enum {
    PLAN_SCAN,      /* table, made, conditions; then slices */
    PLAN_VALUES,    /* made, lines */
    PLAN_USE,       /* shared; its columns `taken` become `made`, or all keep their names */
    PLAN_FILTER,    /* conditions */
    PLAN_MAP,       /* definitions, each of which may use those before it */
    PLAN_EXPLODE,   /* generator, option, made, position, and LEFT_JOIN if it is outer */
    PLAN_JOIN,      /* join, conditions, right; made has the mark of a MARK_JOIN; then keys */
    PLAN_GROUP,     /* keys, measures */
    PLAN_WINDOW,    /* keys, order, measures, limit */
    PLAN_SORT,      /* order, limit */
    PLAN_UNION,     /* branches, made */
    PLAN_TRANSFORM, /* taken, command, made */
} PlanKind;

typedef struct {
    Plan *plan;
    Terms columns;
} Branch;

struct Plan {
    PlanKind kind;
    Plan *input, *right;
    ARRAY(Branch) branches;
    Shared *shared;

    Terms made, taken; /* columns */
    Terms conditions;
    ARRAY(Formula) definitions;
    ARRAY(Measure) measures;
    Terms keys, right_keys;
    bool nulls_match;
    bool holds_left; /* in memory, while the right side passes */
    SortKeys order;
    int64_t limit;
    JoinKind join;
    Term *generator, *position;
    const char *option, *command;
    Names lines;
    const SqlTable *table;
    Slices slices;

    /* The planner's. */
    Names columns, wanted;
    double rows;
    double source_rows; /* of the largest table below, before any condition */
};

Plan *plan_new(PlanKind kind, Plan *input);
Plan *plan_filter(Plan *input, Terms conditions); /* the input, if there are none */
Plan *plan_join(JoinKind kind, Plan *left, Plan *right, Terms conditions);

/* Not before the plan is resolved. */
const Names *plan_columns(Plan *plan);

/* Where the node keeps its inputs, but for a Shared. */
typedef ARRAY(Plan **) PlanInputs;
PlanInputs plan_inputs(Plan *plan);

/* Counts a use. True at the last, after which a pass may go on into the shared rows. */
bool is_last_use(Shared *shared);

/* A name that is not among those taken, and is now. It can stand in any option of a filter. */
Term *new_column(Names *taken, const char *hint, const HiveType *type);
bool is_plain_name(Str name);

/* A column that has the term's value, which is added at the top if need be. The hint may be NULL.
 */
Term *define(Names *taken, Plan **top, const char *hint, Term *term);
