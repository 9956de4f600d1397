/* Resolves a whole query: WITH, VALUES and set operations. */
#include <assert.h>

#include "sql/resolve/scope.h"

void rename_items(Resolver *resolver, Items *items, const Names *names, Str place)
{
    if (names->n && names->n != items->n)
        refuse_at(resolver, place, "there are %zu names for %zu columns", names->n, items->n);
    for (size_t i = 0; i < names->n; i++)
        items->item[i].name = names->name[i];
}

void settle_items(Resolver *resolver, Relation *relation)
{
    ARRAY_EACH (item, &relation->items)
        if (!is_column_or_cast(item->term))
            item->term = define(&resolver->taken, &relation->plan, item->name, item->term);
}

Plan *one_row(Resolver *resolver)
{
    Plan *plan = plan_new(PLAN_VALUES, NULL);
    plan->made = SYNTAX_LIST(new_column(&resolver->taken, "one", hive_type(HIVE_INT)));
    names_add(&plan->lines, STR("1"));
    return plan;
}

typedef ARRAY(Relation) Relations;

/* Brings each column to the type that holds its values in all of them. Returns those types. */
static const HiveType **unify(Resolver *resolver, Relations *relations, bool as_keys)
{
    size_t width = relations->item[0].items.n;
    ARRAY_EACH (relation, relations)
        if (relation->items.n != width)
            refuse_at(resolver, relation->items.item[0].term->source,
                      "expected %zu columns here, not %zu", width, relation->items.n);
    const HiveType **types = allocate(width, sizeof(HiveType *));
    for (size_t i = 0; i < width; i++) {
        const HiveType *type = hive_type(HIVE_VOID);
        ARRAY_EACH (relation, relations) {
            const Term *term = relation->items.item[i].term;
            if (!(type = hive_common_type(type, term->type)))
                refuse_at(resolver, term->source, "the types of column %zu do not go together",
                          i + 1);
        }
        ARRAY_EACH (relation, relations) {
            Term **term = &relation->items.item[i].term;
            if (!hive_is_integer(type) || !hive_is_integer((*term)->type))
                *term = term_cast(*term, type);
            if (as_keys)
                *term = term_key(*term);
        }
        types[i] = type;
    }
    return types;
}

static bool is_constant_row(const Relation *relation)
{
    ARRAY_EACH (item, &relation->items)
        if (!term_is_constant(item->term))
            return false;
    return relation->plan->kind == PLAN_VALUES && relation->plan->lines.n == 1;
}

static Str row_line(const Items *items)
{
    Buf line = {0};
    ARRAY_EACH (item, items) {
        buf_put(&line, term_field(item->term));
        buf_putc(&line, '\t');
    }
    return (Str){line.s, line.n - 1};
}

/* Rows of constants are worked out here, and all go in one piece of text. */
static Relation stack(Resolver *resolver, Relations *relations, const HiveType **types)
{
    bool constant = true;
    ARRAY_EACH (relation, relations)
        constant &= is_constant_row(relation);
    Relation all = {.plan = plan_new(constant ? PLAN_VALUES : PLAN_UNION, NULL)};
    ARRAY_EACH (relation, relations) {
        if (constant) {
            names_add(&all.plan->lines, row_line(&relation->items));
            continue;
        }
        Branch branch = {.plan = relation->plan};
        ARRAY_EACH (item, &relation->items)
            *ARRAY_PUSH(&branch.columns) =
                define(&resolver->taken, &branch.plan, item->name, item->term);
        *ARRAY_PUSH(&all.plan->branches) = branch;
    }
    ARRAY_EACH (item, &relations->item[0].items) {
        Term *column = new_column(&resolver->taken, item->name, *types++);
        *ARRAY_PUSH(&all.plan->made) = column;
        *ARRAY_PUSH(&all.items) =
            (Item){.name = item->name, .term = term_at(column, item->term->source)};
    }
    return all;
}

/* Returns the different columns. */
static Terms define_items(Resolver *resolver, Relation *relation)
{
    Terms columns = {0};
    ARRAY_EACH (item, &relation->items) {
        item->term = define(&resolver->taken, &relation->plan, item->name, item->term);
        term_add_columns(item->term, &columns);
    }
    return columns;
}

static void make_distinct(Resolver *resolver, Relation *relation)
{
    Terms keys = define_items(resolver, relation);
    relation->plan = plan_new(PLAN_GROUP, relation->plan);
    relation->plan->keys = keys;
}

/* With ALL, the copies of a row are numbered, so that each can meet one on the other side. */
static Relation compare_sets(Resolver *resolver, const Query *query, Relation *sides)
{
    Terms conditions = {0}, numbers = {0};
    for (size_t side = 0; side < 2; side++) {
        Terms columns = define_items(resolver, &sides[side]);
        if (!query->distinct)
            *ARRAY_PUSH(&numbers) =
                add_row_numbers(resolver, &sides[side].plan, columns, (SortKeys){0});
    }
    for (size_t i = 0; i < sides->items.n; i++)
        *ARRAY_PUSH(&conditions) =
            CALL("<=>", sides[0].items.item[i].term, sides[1].items.item[i].term);
    if (numbers.n)
        *ARRAY_PUSH(&conditions) = term_call("<=>", numbers);
    JoinKind kind = query->kind == QUERY_INTERSECT ? SEMI_JOIN : ANTI_JOIN;
    return (Relation){plan_join(kind, sides[0].plan, sides[1].plan, conditions), sides->items,
                      false};
}

Term *resolve_constant(Resolver *resolver, const Syntax *syntax)
{
    Term *term =
        has_subquery(syntax) ? NULL : resolve_value(&(Scope){.resolver = resolver}, syntax);
    if (!term || !term_is_constant(term))
        refuse_at(resolver, syntax->source, "a constant is needed here");
    return term;
}

static Relations resolve_operands(Resolver *resolver, const Query *query)
{
    Relations operands = {0};
    ARRAY_EACH (operand, &query->operands) {
        Relation relation = resolve_query(resolver, *operand, NULL);
        *ARRAY_PUSH(&operands) = relation;
    }
    Plan *row = query->rows.n ? one_row(resolver) : NULL;
    ARRAY_EACH (values, &query->rows) {
        Relation relation = {.plan = row};
        ARRAY_EACH (value, values) {
            Term *term = resolve_constant(resolver, *value);
            *ARRAY_PUSH(&relation.items) =
                (Item){.name = format("col%zu", relation.items.n + 1), .term = term};
        }
        *ARRAY_PUSH(&operands) = relation;
    }
    return operands;
}

static Relation resolve_operation(Resolver *resolver, const Query *query)
{
    Relations operands = resolve_operands(resolver, query);
    assert(operands.n > 0);
    Relation relation = operands.item[0];
    bool compares = query->kind == QUERY_INTERSECT || query->kind == QUERY_EXCEPT;
    if (query->operands.n != 1) {
        const HiveType **types = unify(resolver, &operands, query->distinct || compares);
        relation = compares ? compare_sets(resolver, query, operands.item)
                            : stack(resolver, &operands, types);
    }
    if (query->distinct)
        make_distinct(resolver, &relation);
    Scope scope = {resolver, query, relation.items, .top = &relation.plan};
    resolve_order(&scope, &relation, false);
    return relation;
}

Relation resolve_query(Resolver *resolver, const Query *query, Correlation *correlation)
{
    resolver_descend(resolver, query->source);
    Binding *with = resolver->with;
    ARRAY_EACH (named, &query->with) {
        Binding *binding = allocate(1, sizeof *binding);
        *binding = (Binding){*named, .outer = resolver->with};
        resolver->with = binding;
    }
    Relation relation = query->kind == QUERY_SELECT ? resolve_select(resolver, query, correlation)
                                                    : resolve_operation(resolver, query);
    resolver->with = with;
    resolver->depth--;
    return relation;
}
