/* Resolves the names and calls in an expression. */
#include <strings.h>

#include "expr/functions.h"
#include "sql/resolve/scope.h"

void resolver_descend(Resolver *resolver, Str place)
{
    if (resolver->depth++ > 2 * MOST_NESTING)
        refuse_at(resolver, place,
                  "with its views, the query is nested deeper than the limit of %d levels",
                  2 * MOST_NESTING);
}

void resolver_count_part(Resolver *resolver, Str place)
{
    enum { MOST_PARTS = 2000 };
    if (++resolver->parts > MOST_PARTS)
        refuse_at(resolver, place, "the query has more than the limit of %d tables and subqueries",
                  MOST_PARTS);
}

static bool is_of_table(const Item *item, const char *table)
{
    return table ? item->table && strcasecmp(item->table, table) == 0 : !item->hidden;
}

const Item *find_item(const Scope *scope, const Items *items, const char *table, Str name,
                      Str place)
{
    const Item *found = NULL;
    ARRAY_EACH (item, items) {
        if (!is_of_table(item, table) || !is_word(name, item->name))
            continue;
        if (found && !term_equal(found->term, item->term))
            refuse_at(scope->resolver, place,
                      "column %.*s is ambiguous: more than one has that name", SHOW(name));
        found = item;
    }
    return found;
}

Term *correlate(Domain *domain, Term *term)
{
    Terms columns = {0};
    term_add_columns(term, &columns);
    ARRAY_EACH (column, &columns)
        if (terms_find(&domain->columns.from, *column) == NOT_FOUND)
            substitute(
                &domain->columns, *column,
                new_column(&domain->scope->resolver->taken, (*column)->text.s, (*column)->type));
    return term_replace(term, &domain->columns);
}

static Term *find_alias(Scope *scope, Str name, Str place)
{
    if (scope->selected) {
        const Item *item = find_item(scope, scope->selected, NULL, name, place);
        return item ? item->term : NULL;
    }
    ARRAY_EACH (item, &scope->query->items) {
        if (item->aliases.n == 1 && is_word(name, item->aliases.name[0])) {
            Scope plain = *scope;
            plain.aliases = NO_ALIASES;
            return resolve_value(&plain, item->value);
        }
    }
    return NULL;
}

/* NULL if there is none, here or around. */
static Term *find_in_scope(Scope *scope, const char *table, Str name, Str place)
{
    Term *alias = NULL;
    if (!table && scope->aliases == ALIASES_FIRST && (alias = find_alias(scope, name, place)))
        return alias;
    const Item *item = find_item(scope, &scope->items, table, name, place);
    bool usable = item && (!scope->grouping ||
                           terms_find(&scope->grouping->keys.from, item->term) != NOT_FOUND);
    if (!table && !usable && scope->aliases == ALIASES_LAST &&
        (alias = find_alias(scope, name, place)))
        return alias;
    if (item)
        return item->term;
    if (!scope->domain)
        return NULL;
    Term *outer = find_in_scope(scope->domain->scope, table, name, place);
    return outer ? correlate(scope->domain, regroup(scope->domain->scope, term_at(outer, place)))
                 : NULL;
}

_Noreturn static void refuse_column(const Scope *scope, const Syntax *syntax)
{
    enum { MOST_LISTED = 40 };
    if (scope->resolver->open_subqueries && !scope->domain)
        refuse_at(scope->resolver, syntax->source,
                  "no column %.*s; outer columns are not supported in a subquery's FROM or UNION",
                  SHOW(syntax->source));
    Names known = {0};
    ARRAY_EACH (item, &scope->items)
        if (known.n < MOST_LISTED)
            names_add(&known,
                      str(item->table ? format("%s.%s", item->table, item->name) : item->name));
    refuse_at(scope->resolver, syntax->source, "no column %.*s%s%s%s", SHOW(syntax->source),
              known.n ? "; there are: " : "", names_join(&known, ", "),
              scope->items.n > MOST_LISTED ? ", ..." : "");
}

/* The table in table.x or in database.table.x, if the syntax can be one. */
static const char *as_table(const Syntax *syntax)
{
    if (is_call(syntax, ".") && syntax->args.item[0]->kind == SYNTAX_COLUMN)
        return syntax->args.item[1]->text.s;
    return syntax->kind == SYNTAX_COLUMN ? syntax->text.s : NULL;
}

/* A column of a table, or else a field of a struct. NULL if it is neither. */
static Term *find_path(Scope *scope, const Syntax *syntax)
{
    if (syntax->kind == SYNTAX_COLUMN)
        return find_in_scope(scope, NULL, syntax->text, syntax->source);
    if (!is_call(syntax, "."))
        return resolve_value(scope, syntax);
    const Syntax *owner = syntax->args.item[0], *name = syntax->args.item[1];
    Term *column = owner->kind == SYNTAX_COLUMN
                       ? find_in_scope(scope, owner->text.s, name->text, syntax->source)
                       : NULL;
    if (column)
        return column;
    Term *record = find_path(scope, owner);
    if (record && (hive_is_nested(record->type) || !as_table(owner)))
        return typed_call(scope, ".", syntax->source,
                          SYNTAX_LIST(term_at(record, owner->source),
                                      term_at(term_string(name->text), name->source)));
    return !record && as_table(owner)
               ? find_in_scope(scope, as_table(owner), name->text, syntax->source)
               : NULL;
}

void add_star(Scope *scope, const Syntax *star, Items *items)
{
    const char *table = star->args.n ? as_table(star->args.item[0]) : NULL;
    size_t before = items->n;
    ARRAY_EACH (item, &scope->items)
        if (is_of_table(item, table) && (table || !star->args.n))
            *ARRAY_PUSH(items) =
                (Item){.name = item->name, .term = term_at(item->term, star->source)};
    if (items->n == before)
        refuse_at(scope->resolver, star->source, "%.*s stands for no columns", SHOW(star->source));
}

bool add_matching_columns(Scope *scope, const Syntax *syntax, Items *items)
{
    bool has_table = is_call(syntax, ".");
    const char *table = has_table ? as_table(syntax->args.item[0]) : NULL;
    Str name = has_table ? syntax->args.item[1]->text : syntax->text;
    if (!(table || syntax->kind == SYNTAX_COLUMN) || !strpbrk(name.s, "*+?|") ||
        find_item(scope, &scope->items, table, name, syntax->source))
        return false;
    Term *pattern = term_at(term_string(str(format("(?i)^(?:%s)$", name.s))), syntax->source);
    size_t before = items->n;
    ARRAY_EACH (item, &scope->items)
        if (is_of_table(item, table) &&
            term_is_true(typed_call(scope, "rlike", syntax->source,
                                    SYNTAX_LIST(term_string(str(item->name)), pattern))))
            *ARRAY_PUSH(items) =
                (Item){.name = item->name, .term = term_at(item->term, syntax->source)};
    return items->n > before;
}

Terms resolve_values(Scope *scope, const SyntaxList *list)
{
    Terms terms = {0};
    ARRAY_EACH (syntax, list) {
        Items items = {0};
        if ((*syntax)->kind == SYNTAX_STAR)
            add_star(scope, *syntax, &items);
        else
            *ARRAY_PUSH(&items) = (Item){.term = resolve_value(scope, *syntax)};
        ARRAY_EACH (item, &items)
            *ARRAY_PUSH(&terms) = item->term;
        ARRAY_FREE(&items);
    }
    return terms;
}

Term *typed_call(const Scope *scope, const char *name, Str source, Terms args)
{
    return term_typed(scope->resolver->passage, syntax_call(name, source, args));
}

/* (a, b) = (1, 2), and (a, b) IN ((1, 2), ...) */
static Term *compare_rows(Scope *scope, const Syntax *call)
{
    Terms left = resolve_values(scope, &call->args.item[0]->args), matches = {0};
    for (size_t i = 1; i < call->args.n; i++) {
        const Syntax *row = call->args.item[i];
        Terms right = resolve_values(scope, &row->args), equalities = {0};
        if (!is_call(row, "(,)") || right.n != left.n)
            refuse_at(scope->resolver, row->source, "expected %zu values in brackets", left.n);
        for (size_t j = 0; j < left.n; j++)
            *ARRAY_PUSH(&equalities) =
                typed_call(scope, "=", row->source, SYNTAX_LIST(left.item[j], right.item[j]));
        *ARRAY_PUSH(&matches) = term_all(&equalities);
    }
    return term_any(&matches);
}

/* Beside a boolean, text is one too. Beside a number, true is 1. */
static void match_booleans(Terms *sides)
{
    bool has_boolean = false, has_number = false;
    ARRAY_EACH (side, sides) {
        has_boolean |= (*side)->type->kind == HIVE_BOOLEAN;
        has_number |= hive_is_number((*side)->type);
    }
    ARRAY_EACH (side, sides)
        if (has_boolean && (*side)->type->kind == (has_number ? HIVE_BOOLEAN : HIVE_STRING))
            *side = term_cast(*side, hive_type(has_number ? HIVE_INT : HIVE_BOOLEAN));
}

/* So that all the processes of a query agree on it. */
static Term *stop_clock(Term *call)
{
    Term *text = term_string(term_field(call));
    return term_cast(text, call->type);
}

static Term *resolve_call(Scope *scope, const Syntax *call)
{
    if (call->over)
        return resolve_window(scope, call);
    if (is_aggregate(call))
        return resolve_aggregate(scope, call);
    if (call->distinct || call->filter)
        refuse_at(scope->resolver, call->source,
                  "%s is no aggregate, so it takes no DISTINCT or FILTER", call->text.s);
    Term *expanded = resolve_macro(scope, call);
    if (expanded)
        return expanded;
    if (is_among(call->text, "reflect java_method"))
        return resolve_reflection(scope, call);
    if (is_call(call, "exists") || is_call(call, "in query"))
        return resolve_subquery(scope, call);
    if (is_among(call->text, "grouping grouping_id"))
        return resolve_grouping_bits(scope, call);
    if (is_generator(call))
        refuse_at(scope->resolver, call->source,
                  "%s makes rows, so it must stand alone in SELECT or LATERAL VIEW", call->text.s);
    if (is_among(call->text, "= in") && is_call(call->args.item[0], "(,)"))
        return compare_rows(scope, call);
    if (is_among(call->text, "(,) interval"))
        refuse_at(scope->resolver, call->source, "%.*s is not supported here", SHOW(call->source));
    if (is_call(call, "current_database") && call->args.n == 0)
        return term_string(str(scope->resolver->database));

    Term *term =
        syntax_call(usual_name(call->text).s, call->source, resolve_values(scope, &call->args));
    term->type = call->type;
    if (is_call(call, "as string") || is_among(call->text, "concat ||"))
        ARRAY_EACH (arg, &term->args)
            *arg = term_key(*arg); /* as Hive spells it: 11.0 */
    if (is_among(term->text, "= != <=> in"))
        match_booleans(&term->args);
    term_typed(scope->resolver->passage, term);
    bool reads_clock = is_among(term->text, "current_date current_timestamp unix_timestamp");
    return reads_clock && call->args.n == 0 ? stop_clock(term) : term;
}

static Term *resolve_any(Scope *scope, const Syntax *syntax)
{
    if (syntax->kind == SYNTAX_COLUMN && is_word(syntax->text, "grouping__id"))
        return resolve_grouping_bits(scope, syntax);
    if (syntax->kind == SYNTAX_COLUMN || is_call(syntax, ".")) {
        Term *term = find_path(scope, syntax);
        if (!term)
            refuse_column(scope, syntax);
        return term;
    }
    if (syntax->kind == SYNTAX_CALL)
        return resolve_call(scope, syntax);
    if (syntax->kind == SYNTAX_QUERY)
        return resolve_subquery(scope, syntax);
    return term_typed(scope->resolver->passage, term_at(syntax, syntax->source));
}

Term *resolve_value(Scope *scope, const Syntax *syntax)
{
    resolver_descend(scope->resolver, syntax->source);
    Term *term = term_at(resolve_any(scope, syntax), syntax->source);
    scope->resolver->depth--;
    return term;
}

Term *resolve_condition(Scope *scope, const Syntax *syntax)
{
    Term *term = regroup(scope, resolve_value(scope, syntax));
    if (term->type->kind > HIVE_BOOLEAN)
        refuse_at(scope->resolver, syntax->source, "%.*s is no condition", SHOW(syntax->source));
    return term;
}
