/* Subqueries in expressions become joins. */
#include "sql/resolve/scope.h"

/* Its rows, and the conditions under which they belong to an outer row. */
typedef struct {
    Plan *plan;
    Terms values, conditions;
    Terms keys; /* the columns of its domain */
    bool single;
} Subquery;

static void fill_domain(Domain *domain, Shared *outer, Plan **place)
{
    Plan *use = use_again(domain->scope->resolver, outer, &domain->columns.from, &domain->columns);
    *place = plan_new(PLAN_GROUP, use);
    (*place)->keys = use->made;
}

static void add_null_safe_equalities(Terms *conditions, const Substitution *pairs)
{
    for (size_t i = 0; i < pairs->from.n; i++)
        *ARRAY_PUSH(conditions) = CALL("<=>", pairs->from.item[i], pairs->to.item[i]);
}

static void join_domains(Subquery *subquery, Correlation *correlation)
{
    Domain *before = &correlation->before, *after = &correlation->after;
    Shared *outer = share(before->scope->top);
    fill_domain(before, outer, &before->join->right);
    Domain *last = after->join ? after : before;
    if (after->join) {
        Substitution twins = {0};
        ARRAY_EACH (column, &before->columns.from)
            substitute(&twins, correlate(after, *column), correlate(before, *column));
        fill_domain(after, outer, &after->join->right);
        add_null_safe_equalities(&after->join->conditions, &twins);
    }
    subquery->keys = last->columns.to;
    add_null_safe_equalities(&subquery->conditions, &last->columns);
}

/* If the subquery only picks rows, it needs no domain: its WHERE is the condition of the join. */
static bool lift_conditions(Subquery *subquery, const Domain *domain)
{
    const Plan *filter = subquery->plan;
    if (filter->kind != PLAN_FILTER || filter->input != domain->join)
        return false;
    Substitution outwards = {domain->columns.to, domain->columns.from};
    ARRAY_EACH (condition, &filter->conditions)
        *ARRAY_PUSH(&subquery->conditions) = term_replace(*condition, &outwards);
    ARRAY_EACH (value, &subquery->values)
        if (term_replace(*value, &outwards) != *value) {
            subquery->conditions.n = 0;
            return false;
        }
    subquery->plan = domain->join->input;
    return true;
}

static Subquery open_subquery(Scope *scope, const Syntax *syntax, bool is_value)
{
    resolver_count_part(scope->resolver, syntax->source);
    Correlation correlation = {.before.scope = scope, .after.scope = scope};
    scope->resolver->open_subqueries++;
    Relation relation = resolve_query(scope->resolver, syntax->query, &correlation);
    scope->resolver->open_subqueries--;
    Subquery subquery = {.plan = relation.plan, .single = relation.single};
    ARRAY_EACH (item, &relation.items)
        *ARRAY_PUSH(&subquery.values) = term_at(item->term, syntax->source);
    Domain *domains[] = {&correlation.after, &correlation.before};
    if (correlation.before.columns.from.n == 0) {
        for (size_t i = 0; i < COUNT(domains); i++)
            if (domains[i]->join)
                *domains[i]->join = *domains[i]->join->input;
    } else if (is_value || !lift_conditions(&subquery, &correlation.before)) {
        join_domains(&subquery, &correlation);
    }
    return subquery;
}

static void check_width(const Scope *scope, const Subquery *subquery, size_t n, Str place)
{
    if (subquery->values.n != n)
        refuse_at(scope->resolver, place, "this subquery must have %zu column%s, not %zu", n,
                  n == 1 ? "" : "s", subquery->values.n);
}

static Term *resolve_scalar(Scope *scope, const Syntax *syntax)
{
    Resolver *resolver = scope->resolver;
    Subquery subquery = open_subquery(scope, syntax, true);
    check_width(scope, &subquery, 1, syntax->source);
    Term *value = define(&resolver->taken, &subquery.plan, NULL, subquery.values.item[0]);
    if (!subquery.single) {
        subquery.plan = plan_new(PLAN_GROUP, subquery.plan);
        subquery.plan->keys = subquery.keys;
        Measure only = {term_column("only", value->type), "--only", .inputs = SYNTAX_LIST(value)};
        value = add_measure(resolver, subquery.plan, only);
    }
    *scope->top = plan_join(LEFT_JOIN, *scope->top, subquery.plan, subquery.conditions);
    return value;
}

/* Joins the outer rows with those of the subquery. Returns the mark, if it is that kind of join. */
static Term *attach(Scope *scope, JoinKind kind, const Subquery *subquery)
{
    Plan *join = *scope->top = plan_join(kind, *scope->top, subquery->plan, subquery->conditions);
    if (kind != MARK_JOIN)
        return NULL;
    join->made = SYNTAX_LIST(new_column(&scope->resolver->taken, "found", hive_type(HIVE_BOOLEAN)));
    return join->made.item[0];
}

/* The subquery's rows again, as those that would be equal to the outer values but for a NULL. */
static Subquery possible_matches(Scope *scope, Subquery *subquery, const Terms *sought,
                                 const Terms *columns)
{
    Resolver *resolver = scope->resolver;
    Substitution names = {0};
    Subquery again = {.plan = use_again(resolver, share(&subquery->plan), columns, &names)};
    ARRAY_EACH (condition, &subquery->conditions)
        *ARRAY_PUSH(&again.conditions) = term_replace(*condition, &names);
    for (size_t i = 0; i < sought->n; i++) {
        Term *outer = sought->item[i], *inner = term_replace(subquery->values.item[i], &names);
        Terms ways = SYNTAX_LIST(CALL("isnull", outer), CALL("isnull", inner));
        if (sought->n > 1) {
            *ARRAY_PUSH(&ways) = CALL("=", outer, inner);
        } else if (subquery->conditions.n == 0) { /* so two rows tell all */
            ways.item[1] = define(&resolver->taken, &again.plan, "unknown", ways.item[1]);
            again.plan = plan_new(PLAN_GROUP, again.plan);
            again.plan->keys = SYNTAX_LIST(ways.item[1]);
        }
        *ARRAY_PUSH(&again.conditions) = term_any(&ways);
    }
    return again;
}

/* The subquery's own columns that its values and conditions use. */
static Terms inner_columns(const Subquery *subquery)
{
    Terms columns = {0}, inner = {0};
    ARRAY_EACH (value, &subquery->values)
        term_add_columns(*value, &columns);
    ARRAY_EACH (condition, &subquery->conditions)
        term_add_columns(*condition, &columns);
    ARRAY_EACH (column, &columns)
        if (term_within(*column, plan_columns(subquery->plan)))
            *ARRAY_PUSH(&inner) = *column;
    return inner;
}

static Term *resolve_in(Scope *scope, const Syntax *call, JoinKind kind)
{
    Syntax *left = call->args.item[0];
    SyntaxList written = is_call(left, "(,)") ? left->args : SYNTAX_LIST(left);
    Terms sought = resolve_values(scope, &written);
    ARRAY_EACH (value, &sought)
        *value = regroup(scope, *value);
    Subquery subquery = open_subquery(scope, call->args.item[1], false), unknown = {0};
    check_width(scope, &subquery, sought.n, call->args.item[1]->source);
    ARRAY_EACH (value, &subquery.values)
        if (!is_column_or_cast(*value))
            *value = term_at(define(&scope->resolver->taken, &subquery.plan, NULL, *value),
                             (*value)->source);
    Terms equalities = {0};
    for (size_t i = 0; i < sought.n; i++)
        *ARRAY_PUSH(&equalities) = typed_call(scope, "=", call->source,
                                              SYNTAX_LIST(sought.item[i], subquery.values.item[i]));
    if (kind != SEMI_JOIN) {
        Terms columns = inner_columns(&subquery);
        unknown = possible_matches(scope, &subquery, &sought, &columns);
    }
    add_conjuncts(&subquery.conditions, term_all(&equalities));
    Term *found = attach(scope, kind, &subquery);
    Term *perhaps = kind == SEMI_JOIN ? NULL : attach(scope, kind, &unknown);
    return perhaps ? CALL("or", found, CALL("and", perhaps, term_null())) : NULL;
}

static Term *resolve_test(Scope *scope, const Syntax *call, JoinKind kind)
{
    if (is_call(call, "in query"))
        return resolve_in(scope, call, kind);
    if (call->args.n != 1 || call->args.item[0]->kind != SYNTAX_QUERY)
        refuse_at(scope->resolver, call->source, "EXISTS takes a query in brackets");
    Subquery subquery = open_subquery(scope, call->args.item[0], false);
    return attach(scope, kind, &subquery);
}

Term *resolve_subquery(Scope *scope, const Syntax *syntax)
{
    return syntax->kind == SYNTAX_QUERY ? resolve_scalar(scope, syntax)
                                        : resolve_test(scope, syntax, MARK_JOIN);
}

bool has_subquery(const Syntax *syntax)
{
    ARRAY_EACH (arg, &syntax->args)
        if (has_subquery(*arg))
            return true;
    return syntax->kind == SYNTAX_QUERY;
}

void add_written_conjuncts(SyntaxList *conjuncts, const Syntax *condition)
{
    if (!is_call(condition, "and")) {
        *ARRAY_PUSH(conjuncts) = (Syntax *)condition;
        return;
    }
    ARRAY_EACH (arg, &condition->args)
        add_written_conjuncts(conjuncts, *arg);
}

static void filter_by(Scope *scope, const Syntax *conjunct)
{
    bool negated = is_call(conjunct, "not");
    const Syntax *test = negated ? conjunct->args.item[0] : conjunct;
    if (is_call(test, "exists") || is_call(test, "in query")) {
        resolve_test(scope, test, negated ? ANTI_JOIN : SEMI_JOIN);
        return;
    }
    Term *condition = resolve_condition(scope, conjunct);
    if ((*scope->top)->kind != PLAN_FILTER)
        *scope->top = plan_new(PLAN_FILTER, *scope->top);
    add_conjuncts(&(*scope->top)->conditions, condition);
}

/* Subqueries come last, so that their domains are small. */
void resolve_filter(Scope *scope, const Syntax *condition)
{
    SyntaxList conjuncts = {0};
    add_written_conjuncts(&conjuncts, condition);
    ARRAY_EACH (conjunct, &conjuncts)
        if (!has_subquery(*conjunct))
            filter_by(scope, *conjunct);
    ARRAY_EACH (conjunct, &conjuncts)
        if (has_subquery(*conjunct))
            filter_by(scope, *conjunct);
}
