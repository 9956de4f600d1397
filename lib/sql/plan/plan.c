#include "sql/plan/plan.h"

#include <stdlib.h>

Plan *plan_new(PlanKind kind, Plan *input)
{
    Plan *plan = allocate(1, sizeof *plan);
    *plan = (Plan){.kind = kind, .input = input, .limit = NO_LIMIT};
    return plan;
}

Plan *plan_filter(Plan *input, Terms conditions)
{
    if (conditions.n == 0)
        return input;
    Plan *filter = plan_new(PLAN_FILTER, input);
    filter->conditions = conditions;
    return filter;
}

Plan *plan_join(JoinKind kind, Plan *left, Plan *right, Terms conditions)
{
    Plan *join = plan_new(PLAN_JOIN, left);
    join->join = kind;
    join->right = right;
    join->conditions = conditions;
    return join;
}

static void add_all(Names *names, const Names *more)
{
    for (size_t i = 0; i < more->n; i++)
        names_add_new(names, str(more->name[i]));
}

const Names *plan_columns(Plan *plan)
{
    Names *columns = &plan->columns;
    if (columns->n)
        return columns;
    if (plan->kind == PLAN_USE && plan->made.n == 0)
        return plan_columns(plan->shared->plan);
    if (plan->kind == PLAN_FILTER || plan->kind == PLAN_SORT)
        return plan_columns(plan->input);
    if (plan->kind == PLAN_GROUP) {
        ARRAY_EACH (key, &plan->keys)
            term_add_names(*key, columns);
    } else if (plan->input && plan->kind != PLAN_TRANSFORM) {
        add_all(columns, plan_columns(plan->input));
    }
    if (plan->right && plan->join < SEMI_JOIN)
        add_all(columns, plan_columns(plan->right));
    if (plan->position)
        term_add_names(plan->position, columns);
    ARRAY_EACH (column, &plan->made)
        term_add_names(*column, columns);
    ARRAY_EACH (definition, &plan->definitions)
        term_add_names(definition->column, columns);
    ARRAY_EACH (measure, &plan->measures)
        term_add_names(measure->column, columns);
    return columns;
}

PlanInputs plan_inputs(Plan *plan)
{
    PlanInputs inputs = {0};
    if (plan->input)
        *ARRAY_PUSH(&inputs) = &plan->input;
    if (plan->right)
        *ARRAY_PUSH(&inputs) = &plan->right;
    ARRAY_EACH (branch, &plan->branches)
        *ARRAY_PUSH(&inputs) = &branch->plan;
    return inputs;
}

bool is_last_use(Shared *shared)
{
    return ++shared->passed % shared->uses == 0;
}

static bool is_plain_character(char c)
{
    return (unsigned char)c >= ' ' && !strchr(",=:\\", c);
}

bool is_plain_name(Str name)
{
    for (size_t i = 0; i < name.n; i++)
        if (!is_plain_character(name.s[i]))
            return false;
    return name.n && *name.s != '-';
}

Term *new_column(Names *taken, const char *hint, const HiveType *type)
{
    const char *stem = is_plain_name(str(hint)) ? hint : "column";
    char *name = str_copy(str(stem));
    for (size_t n = 2; !names_add_new(taken, str(name)); n = n < 99 ? n + 1 : n + taken->n) {
        free(name);
        name = format("%s_%zu", stem, n);
    }
    return term_column(name, type);
}

Term *define(Names *taken, Plan **top, const char *hint, Term *term)
{
    if (term->kind == SYNTAX_COLUMN)
        return term;
    if ((*top)->kind != PLAN_MAP)
        *top = plan_new(PLAN_MAP, *top);
    ARRAY_EACH (definition, &(*top)->definitions)
        if (term_equal(definition->value, term) && !term_varies(term))
            return definition->column;
    if (!hint)
        hint = is_column_or_cast(term) ? term->args.item[0]->text.s : "value";
    Term *column = new_column(taken, hint, term->type);
    *ARRAY_PUSH(&(*top)->definitions) = (Formula){column, term};
    names_free(&(*top)->columns);
    return column;
}
