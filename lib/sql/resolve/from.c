/* Resolves FROM: tables, views, WITH and joins. */
#include "sql/resolve/scope.h"

Shared *share(Plan **plan)
{
    Shared *shared = allocate(1, sizeof *shared);
    *shared = (Shared){.plan = *plan, .uses = 1};
    *plan = plan_new(PLAN_USE, NULL);
    (*plan)->shared = shared;
    return shared;
}

Plan *use_again(Resolver *resolver, Shared *shared, const Terms *terms, Substitution *names)
{
    Plan *use = plan_new(PLAN_USE, NULL);
    use->shared = shared;
    shared->uses++;
    ARRAY_EACH (term, terms)
        term_add_columns(*term, &use->taken);
    ARRAY_EACH (column, &use->taken) {
        if (terms_find(&names->from, *column) == NOT_FOUND)
            substitute(names, *column,
                       new_column(&resolver->taken, (*column)->text.s, (*column)->type));
        *ARRAY_PUSH(&use->made) = term_replace(*column, names);
    }
    return use;
}

/* Rows that only pass from a table are better read again, each time with its own conditions. */
static bool is_worth_sharing(const Plan *plan)
{
    while (plan->kind == PLAN_FILTER || plan->kind == PLAN_MAP)
        plan = plan->input;
    return plan->kind != PLAN_SCAN;
}

static void add_items(Items *items, const Items *more)
{
    ARRAY_EACH (item, more)
        *ARRAY_PUSH(items) = *item;
}

static Relation resolve_binding(Resolver *resolver, Binding *binding, Binding *visible)
{
    if (binding->shared) {
        Relation again = {0};
        add_items(&again.items, &binding->items);
        Terms terms = {0};
        Substitution names = {0};
        ARRAY_EACH (item, &again.items)
            *ARRAY_PUSH(&terms) = item->term;
        again.plan = use_again(resolver, binding->shared, &terms, &names);
        ARRAY_EACH (item, &again.items)
            item->term = term_replace(item->term, &names);
        return again;
    }
    Binding *with = resolver->with;
    resolver->with = visible;
    Relation relation = resolve_query(resolver, binding->named.query, NULL);
    resolver->with = with;
    rename_items(resolver, &relation.items, &binding->named.columns, binding->named.query->source);
    settle_items(resolver, &relation);
    if (is_worth_sharing(relation.plan)) {
        binding->shared = share(&relation.plan);
        add_items(&binding->items, &relation.items);
    }
    return relation;
}

static Relation resolve_view(Resolver *resolver, const SqlTable *view)
{
    Binding *binding = resolver->views;
    while (binding && binding->named.query != view->view)
        binding = binding->outer;
    if (!binding) {
        binding = allocate(1, sizeof *binding);
        *binding = (Binding){{view->name, .query = view->view}, .outer = resolver->views};
        ARRAY_EACH (column, &view->columns)
            names_add(&binding->named.columns, str(column->name));
        resolver->views = binding;
    }
    const char *database = resolver->database;
    const Passage *passage = resolver->passage;
    resolver->database = view->view_database ? view->view_database : view->database;
    resolver->passage = view->passage;
    Relation relation = resolve_binding(resolver, binding, NULL);
    resolver->database = database;
    resolver->passage = passage;
    return relation;
}

static Relation resolve_name(Resolver *resolver, TableName name)
{
    for (Binding *binding = resolver->with; binding && !name.database; binding = binding->outer)
        if (strcmp(binding->named.name, name.name) == 0)
            return resolve_binding(resolver, binding, binding->outer);
    const char *database = name.database ? name.database : resolver->database;
    const SqlTable *table = resolver->catalog->find(resolver->catalog, database, name.name);
    if (!table)
        refuse_at(resolver, name.source, "no table %s in database %s", name.name, database);
    return table->view ? resolve_view(resolver, table)
                       : resolve_table(resolver, table, name.source);
}

/* ---- Joins. */

/* The columns of USING come first, and once. */
static Items resolve_using(Scope *scope, const From *from, Items *sides[2], Terms *conditions)
{
    Items merged = {0};
    for (size_t i = 0; i < from->columns.n; i++) {
        const char *name = from->columns.name[i];
        Terms pair = {0};
        for (size_t side = 0; side < 2; side++) {
            Item *item = (Item *)find_item(scope, sides[side], NULL, str(name), from->source);
            if (!item)
                refuse_at(scope->resolver, from->source, "USING needs a column %s on both sides",
                          name);
            item->hidden = true;
            *ARRAY_PUSH(&pair) = term_at(item->term, from->source);
        }
        *ARRAY_PUSH(conditions) = typed_call(scope, "=", from->source, pair);
        Term *term = from->join == FULL_JOIN ? term_call("coalesce", pair)
                                             : pair.item[from->join == RIGHT_JOIN];
        *ARRAY_PUSH(&merged) = (Item){.name = name, .term = term};
    }
    return merged;
}

/* In an outer join, a condition with a subquery must be about the side that may lack rows. */
static void resolve_on(Scope *both, const From *from, Plan *join, Items *sides[2])
{
    bool leftwards = from->join == RIGHT_JOIN;
    Scope one = {both->resolver, .items = *sides[!leftwards],
                 .top = leftwards ? &join->input : &join->right};
    SyntaxList conjuncts = {0};
    add_written_conjuncts(&conjuncts, from->condition);
    ARRAY_EACH (conjunct, &conjuncts)
        add_conjuncts(&join->conditions,
                      resolve_condition(has_subquery(*conjunct) ? &one : both, *conjunct));
}

static Relation resolve_join(Resolver *resolver, const From *from)
{
    Relation left = resolve_from(resolver, from->left);
    Relation right = resolve_from(resolver, from->right);
    Items *sides[2] = {&left.items, &right.items};
    Plan *join = plan_join(from->join, left.plan, right.plan, (Terms){0}), *top = join;
    Scope both = {resolver, .top = &top};
    Items items = resolve_using(&both, from, sides, &join->conditions);
    add_items(&both.items, &items);
    add_items(&both.items, &left.items);
    add_items(&both.items, &right.items);
    if (from->condition && from->join == INNER_JOIN)
        resolve_filter(&both, from->condition);
    else if (from->condition)
        resolve_on(&both, from, join, sides);
    if (from->join >= SEMI_JOIN)
        both.items.n -= right.items.n;
    return (Relation){top, both.items, false};
}

static Relation resolve_lateral_view(Resolver *resolver, const From *from)
{
    Relation relation = resolve_from(resolver, from->left);
    Scope scope = {resolver, .items = relation.items, .top = &relation.plan};
    Items made = resolve_generator(&scope, from->generator, &from->columns, from->join);
    ARRAY_EACH (item, &made)
        item->table = from->alias;
    add_items(&relation.items, &made);
    return relation;
}

Relation resolve_from(Resolver *resolver, const From *from)
{
    resolver_count_part(resolver, from->source);
    if (from->kind == FROM_JOIN)
        return resolve_join(resolver, from);
    if (from->kind == FROM_LATERAL)
        return resolve_lateral_view(resolver, from);
    Relation relation = from->kind == FROM_QUERY ? resolve_query(resolver, from->query, NULL)
                                                 : resolve_name(resolver, from->table);
    rename_items(resolver, &relation.items, &from->columns, from->source);
    settle_items(resolver, &relation);
    ARRAY_EACH (item, &relation.items)
        item->table = from->alias ? from->alias : from->table.name;
    return relation;
}
