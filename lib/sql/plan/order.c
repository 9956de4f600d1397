/* Orders inner joins greedily: always the two inputs whose join seems smallest. The smaller side
 * of a join is written to a file and held in memory, and the larger one only passes by. */
#include <math.h>
#include <stdlib.h>

#include "sql/plan/planner.h"

typedef struct {
    Catalog *catalog;
    Names *taken;
} Planner;

static Plan *order(const Planner *planner, Plan *plan);

bool is_join_key(const Term *condition, const Names *first, const Names *second)
{
    if ((!is_call(condition, "=") && !is_call(condition, "<=>")) || term_varies(condition))
        return false;
    const Term *a = condition->args.item[0], *b = condition->args.item[1];
    if (term_is_constant(a) || term_is_constant(b))
        return false;
    return (term_within(a, first) && term_within(b, second)) ||
           (term_within(b, first) && term_within(a, second));
}

/* ---- Keys. They are compared as bytes, so both sides get one type and one spelling. */

static void match_keys(Term **a, Term **b)
{
    const HiveType *x = (*a)->type, *y = (*b)->type, *common = hive_common_type(x, y);
    if (hive_is_integer(x) && hive_is_integer(y))
        return;
    if (x->kind != y->kind && (x->kind == HIVE_STRING || y->kind == HIVE_STRING))
        common = x->kind == HIVE_STRING ? y : x;
    if (!common || (hive_is_number(common) && !same_type(x, y)))
        common = hive_type(HIVE_DOUBLE);
    *a = term_key(term_cast(*a, common));
    *b = term_key(term_cast(*b, common));
}

static void find_keys(const Planner *planner, Plan *join)
{
    const Names *left = plan_columns(join->input), *right = plan_columns(join->right);
    Terms keys = {0}, rest = {0};
    join->nulls_match = true;
    ARRAY_EACH (condition, &join->conditions)
        join->nulls_match &= !is_call(*condition, "=") || !is_join_key(*condition, left, right);
    ARRAY_EACH (condition, &join->conditions) {
        bool is_key =
            is_join_key(*condition, left, right) && is_call(*condition, "<=>") == join->nulls_match;
        if (!is_key) {
            *ARRAY_PUSH(&rest) = *condition;
            continue;
        }
        bool reversed = !term_within((*condition)->args.item[0], left);
        *ARRAY_PUSH(&keys) = (*condition)->args.item[reversed];
        *ARRAY_PUSH(&keys) = (*condition)->args.item[!reversed];
    }
    join->conditions = rest;
    for (size_t i = 0; i < keys.n; i += 2) {
        match_keys(&keys.item[i], &keys.item[i + 1]);
        *ARRAY_PUSH(&join->keys) = define(planner->taken, &join->input, NULL, keys.item[i]);
        *ARRAY_PUSH(&join->right_keys) =
            define(planner->taken, &join->right, NULL, keys.item[i + 1]);
    }
}

static Plan *finish_join(const Planner *planner, Plan *join)
{
    estimate_rows(join);
    join->holds_left = join->join != MARK_JOIN &&
                       join->input->rows * (join->join == INNER_JOIN ? 1 : 2) < join->right->rows;
    find_keys(planner, join);
    estimate_rows(join->input);
    estimate_rows(join->right);
    return join;
}

/* ---- Inner joins. */

/* A condition, and the inputs that it is about. */
typedef struct {
    Term *condition; /* NULL once a join has it */
    ARRAY(size_t) inputs;
    double values; /* of an equality between two inputs: how many different ones; else 0 */
} Link;

typedef ARRAY(Link) Links;

/* Columns that equalities connect have about as many values as the smallest of their tables. */
static void count_values(Links *links)
{
    for (bool changed = true; changed;) {
        changed = false;
        ARRAY_EACH (link, links) {
            ARRAY_EACH (other, links) {
                if (other->values == 0 || link->values <= other->values)
                    continue;
                const Terms *sides = &link->condition->args, *others = &other->condition->args;
                if (terms_find(others, sides->item[0]) != NOT_FOUND ||
                    terms_find(others, sides->item[1]) != NOT_FOUND) {
                    link->values = other->values;
                    changed = true;
                }
            }
        }
    }
}

static Links find_links(const Plans *inputs, const Terms *conditions)
{
    Links links = {0};
    ARRAY_EACH (condition, conditions) {
        Link link = {.condition = *condition};
        for (size_t i = 0; i < inputs->n; i++)
            if (term_varies(*condition) || term_mentions(*condition, plan_columns(inputs->item[i])))
                *ARRAY_PUSH(&link.inputs) = i;
        if (link.inputs.n == 2) {
            Plan *a = inputs->item[link.inputs.item[0]], *b = inputs->item[link.inputs.item[1]];
            if (is_join_key(*condition, plan_columns(a), plan_columns(b)))
                link.values = LESSER(a->source_rows, b->source_rows);
        }
        *ARRAY_PUSH(&links) = link;
    }
    count_values(&links);
    return links;
}

/* Each input's place holds the join that it has become a part of. */
static bool is_between(const Link *link, const Plans *parts, const Plan *a, const Plan *b)
{
    ARRAY_EACH (input, &link->inputs)
        if (parts->item[*input] != a && parts->item[*input] != b)
            return false;
    return link->condition != NULL;
}

static double joined_rows(const Links *links, const Plans *parts, const Plan *a, const Plan *b)
{
    double rows = a->rows * b->rows, values = 1, most_values = 1;
    ARRAY_EACH (link, links) {
        if (!is_between(link, parts, a, b))
            continue;
        rows *= link->values > 0 ? 1 : selectivity(link->condition);
        values *= GREATER(link->values, 1);
        most_values = GREATER(most_values, link->values);
    }
    double most_keys = LESSER(a->source_rows, b->source_rows);
    return rows / LESSER(values, GREATER(most_values, most_keys));
}

/* Without a key, the two smallest parts are joined, and only when nothing else is left. */
static void choose_pair(const Links *links, const Plans *parts, Plan *pair[2])
{
    double least = INFINITY;
    pair[0] = pair[1] = NULL;
    ARRAY_EACH (link, links) {
        if (!link->condition || link->values == 0)
            continue;
        Plan *a = parts->item[link->inputs.item[0]], *b = parts->item[link->inputs.item[1]];
        double rows = joined_rows(links, parts, a, b);
        if (!pair[0] || rows < least) {
            least = rows;
            pair[0] = a;
            pair[1] = b;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        Plan *smallest = NULL;
        ARRAY_EACH (part, parts)
            if (*part != pair[0] && (!smallest || (*part)->rows < smallest->rows))
                smallest = *part;
        if (!pair[side])
            pair[side] = smallest;
    }
}

static Plan *order_inner_joins(const Planner *planner, Plans parts, const Terms *conditions)
{
    Links links = find_links(&parts, conditions);
    for (size_t joins = 1; joins < parts.n; joins++) {
        Plan *pair[2];
        choose_pair(&links, &parts, pair);
        Plan *join = plan_join(INNER_JOIN, pair[0], pair[1], (Terms){0});
        join->rows = joined_rows(&links, &parts, pair[0], pair[1]);
        ARRAY_EACH (link, &links) {
            if (is_between(link, &parts, pair[0], pair[1])) {
                *ARRAY_PUSH(&join->conditions) = link->condition;
                link->condition = NULL;
            }
        }
        ARRAY_EACH (part, &parts)
            if (*part == pair[0] || *part == pair[1])
                *part = join;
        finish_join(planner, join);
    }
    return parts.item[0];
}

/* A semi join with few rows is best done first, on the one input that it is about. */
static bool sink_semi_join(const Planner *planner, Plan *semi, Plans *inputs)
{
    Plan **only = NULL;
    ARRAY_EACH (input, inputs) {
        if (!term_mentions(term_all(&semi->conditions), plan_columns(*input)))
            continue;
        if (only)
            return false;
        only = input;
    }
    if (!only || semi->right->rows * 2 > (*only)->rows || term_varies(term_all(&semi->conditions)))
        return false;
    Plan *sunk = plan_join(SEMI_JOIN, *only, semi->right, semi->conditions);
    *only = finish_join(planner, sunk);
    return true;
}

static Plan *order_join(const Planner *planner, Plan *join)
{
    bool is_inner = join->join == INNER_JOIN;
    Plans inputs = {0};
    Terms conditions = {0};
    flatten_joins(is_inner ? join : join->input, &inputs, &conditions);
    ARRAY_EACH (input, &inputs)
        *input = order(planner, *input);
    if (!is_inner)
        join->right = order(planner, join->right);
    bool is_done = is_inner || (join->join == SEMI_JOIN && sink_semi_join(planner, join, &inputs));
    join->input = order_inner_joins(planner, inputs, &conditions);
    return is_done ? join->input : finish_join(planner, join);
}

static Plan *order(const Planner *planner, Plan *plan)
{
    if (plan->kind == PLAN_JOIN)
        return order_join(planner, plan);
    if (plan->kind == PLAN_SCAN)
        choose_slices(plan, planner->catalog);
    if (plan->kind == PLAN_USE && plan->shared->plan->rows == 0)
        plan->shared->plan = order(planner, plan->shared->plan);
    PlanInputs inputs = plan_inputs(plan);
    ARRAY_EACH (input, &inputs)
        **input = order(planner, **input);
    estimate_rows(plan);
    return plan;
}

Plan *order_joins(Plan *plan, Catalog *catalog, Names *taken)
{
    return order(&(Planner){catalog, taken}, plan);
}
