#include "sql/plan/planner.h"

#include <stdlib.h>

#include "expr/parser.h"

static Plan *push(Plan *plan, Terms conditions);

static bool can_move(const Term *condition, const Names *columns)
{
    return term_within(condition, columns) && !term_varies(condition);
}

/* Takes the conditions that need only these columns out of the list. */
static Terms take_within(Terms *conditions, const Names *columns)
{
    Terms taken = {0}, rest = {0};
    ARRAY_EACH (condition, conditions)
        *ARRAY_PUSH(can_move(*condition, columns) ? &taken : &rest) = *condition;
    *conditions = rest;
    return taken;
}

static void add_conditions(Terms *conditions, const Terms *more)
{
    ARRAY_EACH (condition, more)
        add_conjuncts(conditions, *condition);
}

Term *implied_about(Term *condition, const Names *columns)
{
    if (can_move(condition, columns))
        return condition;
    bool is_or = is_call(condition, "or");
    if (!is_or && !is_call(condition, "and"))
        return NULL;
    Terms parts = {0};
    ARRAY_EACH (arg, &condition->args) {
        Term *part = implied_about(*arg, columns);
        if (!part && is_or)
            return NULL;
        if (part)
            *ARRAY_PUSH(&parts) = part;
    }
    if (parts.n == 0)
        return NULL;
    return is_or ? term_any(&parts) : term_all(&parts);
}

/* The same as take_within, with what the other conditions imply about those columns. */
static Terms take_about(Terms *conditions, const Names *columns)
{
    Terms taken = take_within(conditions, columns);
    ARRAY_EACH (condition, conditions) {
        Term *implied = implied_about(*condition, columns);
        if (implied)
            add_conjuncts(&taken, implied);
    }
    return taken;
}

/* (a AND b) OR (a AND c) is a AND (b OR c), and then a can be a join's key. */
static void add_factored(Terms *conditions, Term *condition)
{
    if (!is_call(condition, "or") || term_varies(condition)) {
        add_conjuncts(conditions, condition);
        return;
    }
    ARRAY(Terms) ways = {0};
    ARRAY_EACH (arg, &condition->args) {
        Terms way = {0};
        add_conjuncts(&way, *arg);
        *ARRAY_PUSH(&ways) = way;
    }
    Terms first = {0}, common = {0}, rests = {0};
    add_conjuncts(&first, condition->args.item[0]);
    ARRAY_EACH (part, &first) {
        bool everywhere = true;
        ARRAY_EACH (way, &ways)
            everywhere &= terms_find(way, *part) != NOT_FOUND;
        if (everywhere)
            *ARRAY_PUSH(&common) = *part;
    }
    ARRAY_EACH (way, &ways) {
        Terms rest = {0};
        ARRAY_EACH (part, way)
            if (terms_find(&common, *part) == NOT_FOUND)
                *ARRAY_PUSH(&rest) = *part;
        *ARRAY_PUSH(&rests) = term_all(&rest);
    }
    add_conditions(conditions, &common);
    add_conjuncts(conditions, term_any(&rests));
}

static void add_all_factored(Terms *conditions, const Terms *more)
{
    ARRAY_EACH (condition, more)
        add_factored(conditions, *condition);
}

/* ---- Joins. */

/* True if the term is sure to be NULL where these columns all are. */
static bool follows_nulls(const Term *term, const Names *columns)
{
    if (term->kind == SYNTAX_COLUMN)
        return term_mentions(term, columns);
    if (is_call(term, "in") || is_call(term, "between"))
        return follows_nulls(term->args.item[0], columns);
    if (is_cast(term) ||
        is_among(term->text, "= != < <= > >= + - * / not like rlike substr to_date date_format"))
        ARRAY_EACH (arg, &term->args)
            if (follows_nulls(*arg, columns))
                return true;
    return false;
}

static bool rejects_nulls(const Terms *conditions, Plan *side)
{
    ARRAY_EACH (condition, conditions) {
        const Term *term = *condition;
        if (is_call(term, "not") && is_call(term->args.item[0], "isnull"))
            term = term->args.item[0]->args.item[0];
        if (follows_nulls(term, plan_columns(side)))
            return true;
    }
    return false;
}

/* An outer join need not add rows that the conditions above it would drop. */
static void narrow_join(Plan *join, const Terms *above)
{
    if (join->join == FULL_JOIN && rejects_nulls(above, join->input))
        join->join = LEFT_JOIN;
    if (join->join == FULL_JOIN && rejects_nulls(above, join->right))
        join->join = RIGHT_JOIN;
    if (join->join == RIGHT_JOIN) {
        Plan *left = join->input;
        join->input = join->right;
        join->right = left;
        join->join = LEFT_JOIN;
    }
    if (join->join == LEFT_JOIN && rejects_nulls(above, join->right))
        join->join = INNER_JOIN;
}

static bool is_about_only(Term *condition, Term *side)
{
    Substitution hidden = {0};
    substitute(&hidden, side, term_null());
    Term *rest = term_replace(condition, &hidden);
    return rest != condition && term_is_constant(rest);
}

/* From a = b and a > 5 follows b > 5, which may leave whole partitions of b unread. */
static void add_consequences(Terms *to, const Terms *equalities, const Terms *facts)
{
    enum { MOST_CONDITIONS = 200 };
    for (size_t i = 0; i < facts->n && to->n < MOST_CONDITIONS; i++) {
        for (size_t j = 0; j < equalities->n && to->n < MOST_CONDITIONS; j++) {
            const Term *equality = equalities->item[j];
            if (!is_call(equality, "="))
                continue;
            Term *const *sides = equality->args.item;
            if (!is_column_or_cast(sides[0]) || !is_column_or_cast(sides[1]) ||
                !same_type(sides[0]->type, sides[1]->type) || term_key(sides[0]) != sides[0])
                continue;
            for (size_t side = 0; side < 2; side++) {
                Substitution other = {SYNTAX_LIST(sides[side]), SYNTAX_LIST(sides[!side])};
                if (is_about_only(facts->item[i], sides[side]))
                    add_conjuncts(to, term_replace(facts->item[i], &other));
            }
        }
    }
}

void flatten_joins(Plan *plan, Plans *inputs, Terms *conditions)
{
    if (plan->kind != PLAN_JOIN || plan->join != INNER_JOIN) {
        *ARRAY_PUSH(inputs) = plan;
        return;
    }
    add_all_factored(conditions, &plan->conditions);
    flatten_joins(plan->input, inputs, conditions);
    flatten_joins(plan->right, inputs, conditions);
}

static Plan *push_into_inner_join(Plan *join, Terms conditions)
{
    Plans inputs = {0};
    flatten_joins(join, &inputs, &conditions);
    add_consequences(&conditions, &conditions, &conditions);
    Plan *all = NULL;
    ARRAY_EACH (input, &inputs) {
        Plan *pushed = push(*input, take_about(&conditions, plan_columns(*input)));
        bool is_last = input == ARRAY_LAST(&inputs);
        all = all ? plan_join(INNER_JOIN, all, pushed, is_last ? conditions : (Terms){0}) : pushed;
    }
    return all;
}

static Plan *push_into_join(Plan *join, Terms conditions)
{
    narrow_join(join, &conditions);
    if (join->join == INNER_JOIN)
        return push_into_inner_join(join, conditions);
    Terms left = {0}, right = {0}, on = {0}, consequences = {0};
    add_all_factored(&on, &join->conditions);
    if (join->join != FULL_JOIN) {
        left = take_about(&conditions, plan_columns(join->input));
        right = take_about(&on, plan_columns(join->right));
        add_consequences(&consequences, &on, &left);
        consequences = take_within(&consequences, plan_columns(join->right));
        add_conditions(&right, &consequences);
    }
    join->conditions = on;
    join->input = push(join->input, left);
    join->right = push(join->right, right);
    return plan_filter(join, conditions);
}

/* ---- Other nodes. Each takes what it can from the conditions. */

static Terms renamed(const Terms *conditions, Terms from, Terms to)
{
    Terms terms = {0};
    ARRAY_EACH (condition, conditions)
        *ARRAY_PUSH(&terms) = term_replace(*condition, &(Substitution){from, to});
    return terms;
}

/* A condition passes a small definition by taking its place. */
static Terms pass_map(const Plan *map, Terms *conditions)
{
    enum { MOST_COPIED = 6 };
    Substitution small = {0};
    ARRAY_EACH (definition, &map->definitions) {
        Term *value = term_replace(definition->value, &small);
        if (term_size(value) <= MOST_COPIED && !term_varies(value) && !term_is_constant(value))
            substitute(&small, definition->column, value);
    }
    Terms below = {0}, above = {0};
    ARRAY_EACH (condition, conditions) {
        Term *inlined = term_replace(*condition, &small);
        bool moves = can_move(inlined, plan_columns(map->input)) &&
                     (inlined == *condition || term_size(inlined) < 100);
        *ARRAY_PUSH(moves ? &below : &above) = moves ? inlined : *condition;
    }
    *conditions = above;
    return below;
}

static Terms pass_keys(const Plan *plan, Terms *conditions)
{
    Names keys = {0};
    ARRAY_EACH (key, &plan->keys)
        term_add_names(*key, &keys);
    return keys.n ? take_about(conditions, &keys) : (Terms){0};
}

/* For row_number() <= 3, only the first three rows of each group need be kept. */
static void limit_window(Plan *window, const Terms *conditions)
{
    ARRAY_EACH (condition, conditions) {
        const Terms *sides = &(*condition)->args;
        if ((*condition)->kind != SYNTAX_CALL || !is_among((*condition)->text, "= < <=") ||
            sides->item[1]->kind != SYNTAX_NUMBER || sides->item[1]->type->kind != HIVE_INT)
            continue;
        ARRAY_EACH (measure, &window->measures)
            if (strcmp(measure->option, "--row-number") == 0 &&
                term_equal(measure->column, sides->item[0]))
                window->limit =
                    LESSER(window->limit, (int64_t)strtod(sides->item[1]->text.s, NULL));
    }
}

static void pass_union(Plan *plan, Terms *conditions)
{
    Terms taken = take_within(conditions, plan_columns(plan));
    ARRAY_EACH (branch, &plan->branches)
        branch->plan = push(branch->plan, renamed(&taken, plan->made, branch->columns));
}

/* Shared rows need only be those that some use asks for. */
static void pass_use(Plan *use, const Terms *conditions)
{
    Terms rest = *conditions, own = take_within(&rest, plan_columns(use));
    own = renamed(&own, use->made, use->taken);
    Shared *shared = use->shared;
    *ARRAY_PUSH(&shared->asked) = term_all(&own);
    if (!is_last_use(shared))
        return;
    Terms asked = {0};
    bool all = false;
    ARRAY_EACH (condition, &shared->asked)
        all |= term_is_true(*condition);
    if (!all)
        add_factored(&asked, term_any(&shared->asked));
    shared->plan = push(shared->plan, asked);
}

static void pass_scan(Plan *scan, Terms *conditions)
{
    Names keys = {0};
    for (size_t i = scan->made.n - scan->table->keys; i < scan->made.n; i++)
        term_add_names(scan->made.item[i], &keys);
    scan->conditions = take_about(conditions, &keys);
}

static Plan *push(Plan *plan, Terms conditions)
{
    Terms below = {0};
    switch (plan->kind) {
    case PLAN_FILTER:
        add_all_factored(&below, &plan->conditions);
        add_conditions(&below, &conditions);
        return push(plan->input, below);
    case PLAN_JOIN:
        return push_into_join(plan, conditions);
    case PLAN_USE:
        if (plan->shared->uses == 1)
            return push(plan->shared->plan, conditions);
        pass_use(plan, &conditions);
        break;
    case PLAN_SCAN:
        pass_scan(plan, &conditions);
        break;
    case PLAN_UNION:
        pass_union(plan, &conditions);
        break;
    case PLAN_MAP:
        below = pass_map(plan, &conditions);
        break;
    case PLAN_WINDOW:
        limit_window(plan, &conditions);
        below = pass_keys(plan, &conditions);
        break;
    case PLAN_GROUP:
        below = pass_keys(plan, &conditions);
        break;
    case PLAN_EXPLODE:
    case PLAN_SORT:
        if (plan->limit == NO_LIMIT)
            below = take_about(&conditions, plan_columns(plan->input));
        break;
    default:
        break;
    }
    if (plan->input)
        plan->input = push(plan->input, below);
    return plan_filter(plan, conditions);
}

Plan *push_conditions(Plan *plan)
{
    return push(plan, (Terms){0});
}
