/* What the parts of the resolver share. */
#pragma once

#include "sql/resolve/resolve.h"

#define refuse_at(resolver, place, ...) refuse_in((resolver)->passage, place, __VA_ARGS__)

typedef struct Scope Scope;

/* A subquery is worked out for all rows around it at once. Its FROM is joined with the domain: the
 * different values of the outer columns that it uses. It groups, ranks and limits within each. */
typedef struct {
    Scope *scope;         /* around the subquery */
    Substitution columns; /* from the outer columns to the domain's */
    Plan *join;           /* with the domain, which is filled in once the subquery is resolved */
} Domain;

struct Correlation {
    Domain before; /* joined with FROM */
    Domain after;  /* joined with a total, which has a row even where FROM has none */
};

typedef struct {
    Plan *plan;
    Scope *rows; /* for the arguments of aggregates */
    Substitution keys;
    Names columns;     /* of the rows, which are gone after it */
    Term *set;         /* a bit for each key that the row's grouping set lacks, or NULL */
    bool may_lack_row; /* it is a subquery's total */
} Grouping;

/* Where an expression stands. */
struct Scope {
    Resolver *resolver;
    const Query *query;
    Items items;
    Plan **top; /* where the joins of subqueries go, and windows */
    Domain *domain;
    Grouping *grouping;

    bool allows_windows;
    ARRAY(Plan *) windows;

    enum { NO_ALIASES, ALIASES_LAST, ALIASES_FIRST } aliases;
    const Items *selected; /* once they are resolved */
};

/* Around whatever may hold itself. */
void resolver_descend(Resolver *resolver, Str place);
void resolver_count_part(Resolver *resolver, Str place);

/* ---- resolve.c and select.c */

Relation resolve_select(Resolver *resolver, const Query *query, Correlation *correlation);
void resolve_order(Scope *scope, Relation *relation, bool distinct);
void rename_items(Resolver *resolver, Items *items, const Names *names, Str place);
Plan *one_row(Resolver *resolver);

/* Gives a column to each item that is more than a column or its cast. */
void settle_items(Resolver *resolver, Relation *relation);

/* ---- from.c */

Relation resolve_from(Resolver *resolver, const From *from);
Relation resolve_table(Resolver *resolver, const SqlTable *table, Str place);

/* Makes the plan the first use of its rows. */
Shared *share(Plan **plan);

/* Another use, which gives new names to the columns of the terms. */
Plan *use_again(Resolver *resolver, Shared *shared, const Terms *terms, Substitution *names);

/* ---- values.c */

Term *resolve_value(Scope *scope, const Syntax *syntax);
Term *resolve_condition(Scope *scope, const Syntax *syntax);
Terms resolve_values(Scope *scope, const SyntaxList *list);
void add_star(Scope *scope, const Syntax *star, Items *items);
/* For a name in backticks that no column has, and that is a pattern for some. */
bool add_matching_columns(Scope *scope, const Syntax *syntax, Items *items);
const Item *find_item(const Scope *scope, const Items *items, const char *table, Str name,
                      Str place);
Term *typed_call(const Scope *scope, const char *name, Str source, Terms args);

/* The domain's twin of each outer column in the term. */
Term *correlate(Domain *domain, Term *term);

/* ---- macros.c */

Term *resolve_macro(Scope *scope, const Syntax *call); /* NULL if there is none of that name */
Term *resolve_reflection(Scope *scope, const Syntax *call);

/* ---- subqueries.c */

void resolve_filter(Scope *scope, const Syntax *condition);
Term *resolve_subquery(Scope *scope, const Syntax *syntax); /* a value, EXISTS or IN */
bool has_subquery(const Syntax *syntax);
void add_written_conjuncts(SyntaxList *conjuncts, const Syntax *condition);

/* ---- aggregates.c, groups.c and windows.c */

bool is_aggregate(const Syntax *syntax);
bool has_aggregate(const Syntax *syntax);
bool over_has_aggregate(const Over *over);
Term *resolve_aggregate(Scope *scope, const Syntax *call);

/* The caller gives the measure's inputs columns. The condition may be NULL. */
Terms aggregate_args(Scope *scope, const Syntax *call);
Measure aggregate_measure(const Scope *scope, const Syntax *call, Terms args, Term *condition);
Term *add_measure(Resolver *resolver, Plan *plan, Measure measure); /* unless it is there */
Term *finish_aggregate(const Syntax *call, const Terms *args, Term *column);

Grouping *resolve_grouping(Scope *rows);
size_t written_position(const Scope *scope, const Syntax *key,
                        size_t items);         /* from 1; 0 if it is none */
Term *regroup(const Scope *scope, Term *term); /* in terms of the keys */
Term *resolve_grouping_bits(Scope *scope, const Syntax *syntax);

Term *resolve_window(Scope *scope, const Syntax *call);

/* Columns at the top to sort by. */
SortKeys define_order(Resolver *resolver, Plan **top, SortKeys order);
Term *add_row_numbers(Resolver *resolver, Plan **top, Terms keys, SortKeys order);

/* ---- generators.c */

bool is_generator(const Syntax *syntax);
Items resolve_generator(Scope *scope, const Syntax *call, const Names *names, JoinKind kind);
