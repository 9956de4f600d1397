/* Resolves GROUP BY. For grouping sets, each row is repeated for each set, with NULL for the keys
 * that the set lacks. */
#include <stdlib.h>

#include "sql/resolve/scope.h"

size_t written_position(const Scope *scope, const Syntax *key, size_t items)
{
    if (key->kind != SYNTAX_NUMBER || strspn(key->text.s, "0123456789") < key->text.n)
        return 0;
    size_t position = strtoul(key->text.s, NULL, 10);
    if (position == 0 || position > items)
        refuse_at(scope->resolver, key->source, "SELECT has no column number %s", key->text.s);
    return position;
}

/* Returns its place among the keys. */
static size_t add_key(Scope *rows, Terms *keys, const Syntax *key)
{
    const Query *query = rows->query;
    size_t position = written_position(rows, key, query->items.n);
    rows->aliases = position ? NO_ALIASES : ALIASES_LAST;
    Term *term = resolve_value(rows, position ? query->items.item[position - 1].value : key);
    rows->aliases = NO_ALIASES;
    if (terms_find(keys, term) == NOT_FOUND)
        *ARRAY_PUSH(keys) = term;
    return terms_find(keys, term);
}

/* A set that is named again gets a count above the bits of its keys, so that it stays apart. */
static Terms number_sets(Scope *rows, Terms *keys, uint64_t *numbers)
{
    const Query *query = rows->query;
    ARRAY_EACH (set, &query->sets)
        ARRAY_EACH (key, set)
            if (add_key(rows, keys, *key) >= MOST_SET_KEYS || keys->n > MOST_SET_KEYS)
                refuse_at(rows->resolver, (*key)->source,
                          "more than the limit of %d keys in grouping sets", MOST_SET_KEYS);
    uint64_t all = (UINT64_C(1) << LESSER(keys->n, MOST_SET_KEYS)) - 1;
    Terms terms = {0};
    for (size_t i = 0; i < query->sets.n; i++) {
        numbers[i] = all;
        ARRAY_EACH (key, &query->sets.item[i])
            numbers[i] &= ~((all + 1) >> 1 >> add_key(rows, keys, *key));
        for (size_t earlier = 0; earlier < i; earlier++)
            numbers[i] += numbers[earlier] == numbers[i] ? all + 1 : 0;
        *ARRAY_PUSH(&terms) = term_number((int64_t)numbers[i]);
    }
    return terms;
}

static Term *key_in_sets(Term *key, Term *set, const uint64_t *numbers, size_t sets, size_t bit)
{
    Terms lacking = SYNTAX_LIST(set);
    for (size_t i = 0; i < sets; i++)
        if (numbers[i] >> bit & 1)
            *ARRAY_PUSH(&lacking) = term_number((int64_t)numbers[i]);
    return lacking.n == 1 ? key : CALL("if", term_call("in", lacking), term_null(), key);
}

Grouping *resolve_grouping(Scope *rows)
{
    Resolver *resolver = rows->resolver;
    const Query *query = rows->query;
    Grouping *grouping = allocate(1, sizeof *grouping);
    Terms *keys = &grouping->keys.from;
    ARRAY_EACH (key, &query->group)
        add_key(rows, keys, *key);
    uint64_t *numbers = allocate(query->sets.n, sizeof *numbers);
    Terms sets = number_sets(rows, keys, numbers);

    Plan *group = grouping->plan = plan_new(PLAN_GROUP, *rows->top);
    if (sets.n) {
        Plan *explode = group->input = plan_new(PLAN_EXPLODE, group->input);
        grouping->set = new_column(&resolver->taken, "set", hive_type(HIVE_BIGINT));
        explode->option = "--items";
        explode->generator = term_call("array", sets);
        explode->made = SYNTAX_LIST(grouping->set);
        *ARRAY_PUSH(&group->keys) = grouping->set;
    }
    for (size_t i = 0; i < keys->n; i++) {
        Term *key = term_key(keys->item[i]);
        if (sets.n)
            key = key_in_sets(key, grouping->set, numbers, sets.n, keys->n - 1 - i);
        key = define(&resolver->taken, &group->input, NULL, key);
        *ARRAY_PUSH(&grouping->keys.to) = key;
        if (terms_find(&group->keys, key) == NOT_FOUND)
            *ARRAY_PUSH(&group->keys) = key;
    }
    ARRAY_EACH (item, &rows->items)
        term_add_names(item->term, &grouping->columns);
    *rows->top = group;
    rows->top = &group->input;
    grouping->rows = rows;
    free(numbers);
    return grouping;
}

static void check_grouped(const Scope *scope, const Term *term, Str place)
{
    const Grouping *grouping = scope->grouping;
    if (is_column_or_cast(term) && term_mentions(term, &grouping->columns) &&
        terms_find(&grouping->plan->keys, is_cast(term) ? term->args.item[0] : term) == NOT_FOUND)
        refuse_at(scope->resolver, place, "%.*s is neither in GROUP BY nor in an aggregate",
                  SHOW(place));
    ARRAY_EACH (arg, &term->args)
        check_grouped(scope, *arg, (*arg)->source);
}

Term *regroup(const Scope *scope, Term *term)
{
    if (!scope->grouping)
        return term;
    Substitution keys = {0};
    for (size_t i = 0; i < scope->grouping->keys.from.n; i++)
        if (!term_is_constant(scope->grouping->keys.from.item[i]) || scope->grouping->set)
            substitute(&keys, scope->grouping->keys.from.item[i], scope->grouping->keys.to.item[i]);
    Term *grouped = term_at(term_replace(term, &keys), term->source);
    check_grouped(scope, grouped, grouped->source);
    ARRAY_FREE(&keys.from);
    ARRAY_FREE(&keys.to);
    return grouped;
}

Term *resolve_grouping_bits(Scope *scope, const Syntax *syntax)
{
    const Grouping *grouping = scope->grouping;
    if (!grouping || !grouping->set)
        refuse_at(scope->resolver, syntax->source, "%s needs GROUPING SETS, ROLLUP or CUBE",
                  syntax->text.s);
    size_t keys = grouping->keys.from.n;
    Term *bits = syntax->args.n ? NULL : CALL("%", grouping->set, term_number((int64_t)1 << keys));
    ARRAY_EACH (arg, &syntax->args) {
        size_t key = terms_find(&grouping->keys.from, resolve_value(grouping->rows, *arg));
        if (key == NOT_FOUND)
            refuse_at(scope->resolver, (*arg)->source, "%.*s is not in GROUP BY",
                      SHOW((*arg)->source));
        Term *shifted = CALL("div", grouping->set, term_number((int64_t)1 << (keys - 1 - key)));
        Term *bit = CALL("%", shifted, term_number(2));
        bits = bits ? CALL("+", CALL("*", bits, term_number(2)), bit) : bit;
    }
    return bits;
}
