/* From a query as it was written to a plan: every name is found, and every value gets a type.
 * Whatever is wrong or not supported is refused here. */
#pragma once

#include "sql/plan/plan.h"

/* A column as a query sees it. */
typedef struct {
    const char *table; /* or NULL */
    const char *name;
    Term *term;
    bool hidden; /* it is found only with its table's name */
} Item;

typedef ARRAY(Item) Items;

typedef struct {
    Plan *plan;
    Items items;
    bool single; /* it has at most one row, for each row of the query around it */
} Relation;

/* A query of a WITH, or a view. */
typedef struct Binding Binding;
struct Binding {
    NamedQuery named;
    Binding *outer;
    Shared *shared; /* after its first use */
    Items items;
};

typedef struct {
    Catalog *catalog;
    const char *database;
    const Passage *passage;
    bool runs_commands; /* TRANSFORM is allowed */

    Names taken;
    Binding *with, *views;
    size_t depth, parts;
    size_t open_subqueries; /* in expressions */
} Resolver;

/* The correlation is NULL except for a subquery in an expression. */
typedef struct Correlation Correlation;
Relation resolve_query(Resolver *resolver, const Query *query, Correlation *correlation);
Term *resolve_constant(Resolver *resolver, const Syntax *syntax);
