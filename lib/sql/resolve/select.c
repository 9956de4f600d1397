/* Resolves one SELECT, clause by clause in the order in which they act. */
#include "sql/resolve/scope.h"

static bool is_grouped(const Query *query)
{
    bool grouped =
        query->group.n || query->sets.n || (query->having && has_aggregate(query->having));
    ARRAY_EACH (item, &query->items)
        grouped |= has_aggregate(item->value);
    ARRAY_EACH (named, &query->windows)
        grouped |= over_has_aggregate(named->over);
    return grouped;
}

static const char *item_name(const SelectItem *item, size_t place)
{
    const Syntax *value = item->value;
    if (item->aliases.n)
        return item->aliases.name[0];
    if (value->kind == SYNTAX_COLUMN)
        return value->text.s;
    return is_call(value, ".") ? value->args.item[1]->text.s : format("_c%zu", place);
}

/* A generator comes last, so that it does not multiply the rows of a window. */
static Items resolve_items(Scope *scope)
{
    const Query *query = scope->query;
    Items *parts = allocate(query->items.n, sizeof *parts), items = {0};
    for (size_t i = 0; i < query->items.n; i++) {
        const SelectItem *item = &query->items.item[i];
        if (item->value->kind == SYNTAX_STAR)
            add_star(scope, item->value, &parts[i]);
        else if (item->aliases.n > 1 && !is_generator(item->value))
            refuse_at(scope->resolver, item->value->source, "this value can have only one name");
        else if (!is_generator(item->value) && !add_matching_columns(scope, item->value, &parts[i]))
            *ARRAY_PUSH(&parts[i]) = (Item){.term = resolve_value(scope, item->value)};
    }
    for (size_t i = 0; i < query->items.n; i++) {
        const SelectItem *item = &query->items.item[i];
        if (is_generator(item->value))
            parts[i] = resolve_generator(scope, item->value, &item->aliases, INNER_JOIN);
        ARRAY_EACH (part, &parts[i]) {
            const char *name = part->name ? part->name : item_name(item, items.n);
            *ARRAY_PUSH(&items) = (Item){.name = name, .term = regroup(scope, part->term)};
        }
    }
    if (items.n > MOST_TABLE_COLUMNS)
        refuse_at(scope->resolver, query->source, "more than the limit of %d columns",
                  MOST_TABLE_COLUMNS);
    return items;
}

static void resolve_transform(Scope *scope, Relation *relation)
{
    Resolver *resolver = scope->resolver;
    const Transform *transform = scope->query->transform;
    if (!resolver->runs_commands || scope->domain)
        refuse_at(resolver, scope->query->source, "TRANSFORM is not supported here");
    Plan *plan = plan_new(PLAN_TRANSFORM, relation->plan);
    plan->command = transform->command;
    ARRAY_EACH (item, &relation->items)
        *ARRAY_PUSH(&plan->taken) = define(&resolver->taken, &plan->input, NULL, item->term);
    *relation = (Relation){.plan = plan};
    ARRAY_EACH (column, &transform->columns) {
        Term *field = new_column(&resolver->taken, column->name, hive_type(HIVE_STRING));
        *ARRAY_PUSH(&plan->made) = field;
        *ARRAY_PUSH(&relation->items) =
            (Item){.name = column->name, .term = term_cast(field, column->type)};
    }
    scope->items = relation->items;
    scope->grouping = NULL;
}

static void add_domain_keys(Terms *keys, const Domain *domain)
{
    Terms all = {0};
    ARRAY_EACH (column, &domain->columns.to)
        *ARRAY_PUSH(&all) = *column;
    ARRAY_EACH (key, keys)
        if (terms_find(&all, *key) == NOT_FOUND)
            *ARRAY_PUSH(&all) = *key;
    *keys = all;
}

/* Rows are written in one stream, so DISTRIBUTE BY has nothing to do. */
static SortKeys resolve_sort_keys(Scope *scope, const Items *items)
{
    SortKeys order = {0};
    scope->aliases = ALIASES_FIRST;
    scope->selected = items;
    resolve_values(scope, &scope->query->distribute);
    ARRAY_EACH (key, &scope->query->order) {
        size_t position = written_position(scope, key->value, items->n);
        Term *value = position ? items->item[position - 1].term
                               : regroup(scope, resolve_value(scope, key->value));
        *ARRAY_PUSH(&order) =
            (SortKey){term_at(value, key->value->source), key->descending, key->nulls_last};
    }
    return order;
}

static void limit_rows(Scope *scope, Plan **top, SortKeys order)
{
    const Query *query = scope->query;
    Terms keys = {0};
    if (scope->domain)
        add_domain_keys(&keys, scope->domain);
    if (!keys.n) {
        *top = plan_new(PLAN_SORT, *top);
        (*top)->order = order;
        (*top)->limit = query->limit == NO_LIMIT ? NO_LIMIT : query->offset + query->limit;
        order = (SortKeys){0};
    }
    if (query->limit == NO_LIMIT || (!keys.n && !query->offset))
        return;
    Term *number = add_row_numbers(scope->resolver, top, keys, order);
    *top = plan_filter(*top,
                       SYNTAX_LIST(CALL(">", number, term_number(query->offset)),
                                   CALL("<=", number, term_number(query->offset + query->limit))));
}

void resolve_order(Scope *scope, Relation *relation, bool distinct)
{
    Resolver *resolver = scope->resolver;
    SortKeys order = resolve_sort_keys(scope, &relation->items);
    bool sorts = order.n || scope->query->limit != NO_LIMIT;
    if (!distinct && !sorts)
        return;

    Substitution columns = {0};
    Terms keys = {0};
    ARRAY_EACH (item, &relation->items) {
        Term *column = define(&resolver->taken, &relation->plan, item->name,
                              distinct ? term_key(item->term) : item->term);
        substitute(&columns, item->term, column);
        term_add_columns(column, &keys);
        item->term = column;
    }
    if (distinct) {
        if (scope->domain)
            add_domain_keys(&keys, scope->domain);
        relation->plan = plan_new(PLAN_GROUP, relation->plan);
        relation->plan->keys = keys;
    }
    ARRAY_EACH (key, &order) {
        Str place = key->value->source;
        if (!term_is_constant(key->value))
            key->value = term_at(term_replace(key->value, &columns), place);
        if (distinct && !term_within(key->value, plan_columns(relation->plan)))
            refuse_at(resolver, place, "with DISTINCT, ORDER BY can use only what is selected");
    }
    if (sorts)
        limit_rows(scope, &relation->plan, define_order(resolver, &relation->plan, order));
    relation->single |= scope->query->limit <= 1;
}

static void join_domain(Plan **top, Domain *domain, JoinKind kind)
{
    *top = domain->join = plan_join(kind, *top, NULL, (Terms){0});
}

/* Only now is it known which outer columns the subquery uses. */
static void keep_domains_apart(const Scope *scope, Correlation *correlation)
{
    ARRAY_EACH (column, &correlation->after.columns.from)
        correlate(&correlation->before, *column);
    if (scope->grouping) {
        add_domain_keys(&scope->grouping->plan->keys, &correlation->before);
        ARRAY_EACH (column, &correlation->before.columns.from)
            correlate(scope->domain, *column);
    }
    ARRAY_EACH (window, &scope->windows)
        add_domain_keys(&(*window)->keys, scope->domain);
}

Relation resolve_select(Resolver *resolver, const Query *query, Correlation *correlation)
{
    Relation relation =
        query->from ? resolve_from(resolver, query->from) : (Relation){.plan = one_row(resolver)};
    Scope rows = {resolver, query, relation.items, .top = &relation.plan};
    if (correlation) {
        rows.domain = &correlation->before;
        join_domain(&relation.plan, rows.domain, INNER_JOIN);
    }
    if (query->where)
        resolve_filter(&rows, query->where);

    Scope scope = rows;
    scope.grouping = is_grouped(query) ? resolve_grouping(&rows) : NULL;
    bool is_total = scope.grouping && scope.grouping->plan->keys.n == 0;
    if (is_total && correlation) {
        scope.grouping->may_lack_row = true;
        scope.domain = &correlation->after;
        join_domain(&relation.plan, scope.domain, RIGHT_JOIN);
    }
    scope.aliases = ALIASES_LAST;
    if (query->having)
        resolve_filter(&scope, query->having);
    scope.aliases = NO_ALIASES;
    scope.allows_windows = true;
    relation.items = resolve_items(&scope);
    relation.single = is_total;
    if (query->qualify) {
        scope.aliases = ALIASES_LAST;
        scope.selected = &relation.items;
        resolve_filter(&scope, query->qualify);
    }
    if (query->transform)
        resolve_transform(&scope, &relation);
    if (correlation)
        keep_domains_apart(&scope, correlation);
    resolve_order(&scope, &relation, query->distinct);
    if (correlation)
        keep_domains_apart(&scope, correlation);
    return relation;
}
