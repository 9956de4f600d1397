#include "sql/plan/planner.h"

static void want_all(Names *wanted, const Terms *terms)
{
    ARRAY_EACH (term, terms)
        term_add_names(*term, wanted);
}

static void prune_definitions(Plan *plan, Names *needed)
{
    size_t first = plan->definitions.n;
    for (size_t i = plan->definitions.n; i-- > 0;) {
        Formula definition = plan->definitions.item[i];
        if (term_mentions(definition.column, needed)) {
            term_add_names(definition.value, needed);
            plan->definitions.item[--first] = definition;
        }
    }
    ARRAY_DROP(&plan->definitions, first);
}

static void prune_measures(Plan *plan, Names *needed)
{
    size_t kept = 0;
    ARRAY_EACH (measure, &plan->measures) {
        if (!term_mentions(measure->column, &plan->wanted))
            continue;
        want_all(needed, &measure->inputs);
        if (measure->condition)
            term_add_names(measure->condition, needed);
        if (measure->fallback)
            term_add_names(measure->fallback, needed);
        plan->measures.item[kept++] = *measure;
    }
    plan->measures.n = kept;
}

/* Every branch must give the same columns, and a table has at least one. */
static void prune_union(Plan *plan)
{
    if (plan->wanted.n == 0)
        term_add_names(plan->made.item[0], &plan->wanted);
    ARRAY_EACH (branch, &plan->branches) {
        Names needed = {0};
        for (size_t i = 0; i < plan->made.n; i++)
            if (term_mentions(plan->made.item[i], &plan->wanted))
                term_add_names(branch->columns.item[i], &needed);
        prune_columns(branch->plan, &needed);
    }
}

static void prune_use(Plan *use)
{
    Shared *shared = use->shared;
    for (size_t i = 0; !use->made.n && i < use->wanted.n; i++)
        names_add_new(&shared->wanted, str(use->wanted.name[i]));
    for (size_t i = 0; i < use->made.n; i++)
        if (term_mentions(use->made.item[i], &use->wanted))
            term_add_names(use->taken.item[i], &shared->wanted);
    if (is_last_use(shared))
        prune_columns(shared->plan, &shared->wanted);
}

void prune_columns(Plan *plan, const Names *wanted)
{
    Names needed = {0};
    for (size_t i = 0; i < wanted->n; i++) {
        if (names_find(plan_columns(plan), str(wanted->name[i])) != NOT_FOUND) {
            names_add(&plan->wanted, str(wanted->name[i]));
            if (plan->kind != PLAN_GROUP)
                names_add(&needed, str(wanted->name[i]));
        }
    }
    if (plan->kind == PLAN_USE)
        prune_use(plan);
    if (plan->kind == PLAN_UNION)
        prune_union(plan);
    prune_definitions(plan, &needed);
    prune_measures(plan, &needed);
    want_all(&needed, &plan->conditions);
    want_all(&needed, &plan->keys);
    want_all(&needed, &plan->right_keys);
    want_all(&needed, &plan->taken);
    ARRAY_EACH (key, &plan->order)
        term_add_names(key->value, &needed);
    if (plan->generator)
        term_add_names(plan->generator, &needed);
    if (plan->input)
        prune_columns(plan->input, &needed);
    if (plan->right)
        prune_columns(plan->right, &needed);
    names_free(&needed);
}
