/* Resolves functions with OVER, as options of tsv-window. */
#include <strings.h>

#include "sql/resolve/scope.h"

/* Structs are in the order of their fields. */
static void add_sort_key(Resolver *resolver, Plan **top, SortKey key, SortKeys *columns)
{
    const HiveType *type = key.value->type;
    if (type->kind == HIVE_ARRAY || type->kind == HIVE_MAP)
        refuse_at(resolver, key.value->source, "an order of arrays or maps is not supported");
    if (term_is_constant(key.value))
        return;
    Term *column = term_at(define(&resolver->taken, top, NULL, key.value), key.value->source);
    if (key.nulls_last != key.descending || type->kind == HIVE_STRUCT) {
        Term *is_null = define(&resolver->taken, top, "is_null", CALL("isnull", column));
        *ARRAY_PUSH(columns) = (SortKey){is_null, .descending = !key.nulls_last};
    }
    if (type->kind != HIVE_STRUCT)
        *ARRAY_PUSH(columns) = (SortKey){column, .descending = key.descending};
    ARRAY_EACH (member, &type->members) {
        Term *field = CALL(".", column, term_string(str(member->name)));
        add_sort_key(resolver, top, (SortKey){field, key.descending, key.descending}, columns);
    }
}

SortKeys define_order(Resolver *resolver, Plan **top, SortKeys order)
{
    SortKeys columns = {0};
    ARRAY_EACH (key, &order)
        add_sort_key(resolver, top, *key, &columns);
    return columns;
}

Term *add_row_numbers(Resolver *resolver, Plan **top, Terms keys, SortKeys order)
{
    Plan *window = *top = plan_new(PLAN_WINDOW, *top);
    window->keys = keys;
    window->order = order;
    return add_measure(
        resolver, window,
        (Measure){term_column("row_number", hive_type(HIVE_BIGINT)), .option = "--row-number"});
}

/* With what it takes from the windows that it names. */
static Over whole_over(const Scope *scope, const Syntax *call)
{
    Over over = *call->over;
    for (size_t steps = 0; over.base; steps++) {
        const Over *base = NULL;
        ARRAY_EACH (named, &scope->query->windows)
            if (strcasecmp(named->name, over.base) == 0)
                base = named->over;
        if (!base || steps > scope->query->windows.n)
            refuse_at(scope->resolver, call->source, "no window %s", over.base);
        const Over own = over, *framed = own.frame ? &own : base;
        over = (Over){base->base,
                      own.by.n ? own.by : base->by,
                      own.order.n ? own.order : base->order,
                      framed->frame,
                      framed->from,
                      framed->to};
    }
    return over;
}

static bool has_distance(int64_t bound)
{
    return bound != 0 && bound != UNBOUNDED && bound != -UNBOUNDED;
}

/* A RANGE with a distance needs one number to measure it in. */
static void measure_order(const Scope *scope, const Syntax *call, SortKeys *order)
{
    if (order->n != 1 || order->item->nulls_last != order->item->descending ||
        term_is_constant(order->item->value))
        refuse_at(
            scope->resolver, call->source,
            "a RANGE with a distance needs one column in ORDER BY, with NULLs in their usual place");
    Term **value = &order->item->value;
    if ((*value)->type->kind == HIVE_DATE)
        *value = CALL("datediff", *value, term_string(STR("1970-01-01")));
    else if ((*value)->type->kind == HIVE_TIMESTAMP)
        *value = CALL("unix_timestamp", *value);
    else if (!hive_is_number((*value)->type))
        refuse_at(scope->resolver, (*value)->source,
                  "a RANGE with a distance needs a number, a date or a timestamp; use a cast");
}

static const char *spell_bound(int64_t bound)
{
    return bound == UNBOUNDED || bound == -UNBOUNDED ? "" : format("%jd", (intmax_t)bound);
}

static void add_frame(Measure *measure, const Over *over)
{
    if (!over->frame)
        return;
    names_add(&measure->more, str(format("--%s=%s:%s", over->frame == FRAME_ROWS ? "rows" : "range",
                                         spell_bound(over->from), spell_bound(over->to))));
}

static const char *constant_count(const Scope *scope, Term *term, int least)
{
    if (!hive_is_integer(term->type) || !term_is_true(CALL(">=", term, term_number(least))))
        refuse_at(scope->resolver, term->source, "expected a constant whole number, from %d",
                  least);
    return str_copy(term_field(term));
}

typedef struct {
    const char *names, *option;
    size_t least, most;
    enum { RANKS, FRACTION_OF_RANK, TILES, SHIFTS, PICKS } manner;
} WindowFunction;

static const WindowFunction FUNCTIONS[] = {
    {"row_number", "--row-number", 0, 0, RANKS},
    {"rank", "--rank", 0, 0, RANKS},
    {"dense_rank", "--dense-rank", 0, 0, RANKS},
    {"percent_rank", "--percent-rank", 0, 0, FRACTION_OF_RANK},
    {"cume_dist", "--cume-dist", 0, 0, FRACTION_OF_RANK},
    {"ntile", "--ntile", 1, 1, TILES},
    {"lag", "--lag", 1, 3, SHIFTS},
    {"lead", "--lead", 1, 3, SHIFTS},
    {"first_value first", "--first", 1, 2, PICKS},
    {"last_value last", "--last", 1, 2, PICKS},
    {"nth_value", "--nth", 2, 3, PICKS},
};

static void shift(const Scope *scope, Measure *measure, const Terms *args)
{
    Term *value = args->item[0];
    measure->detail = args->n > 1 ? constant_count(scope, args->item[1], 0) : "1";
    if (args->n > 2 && args->item[2]->kind != SYNTAX_NULL) {
        const HiveType *common = hive_common_type(value->type, args->item[2]->type);
        if (!common || (args->item[2]->kind == SYNTAX_TRUTH && value->type->kind != HIVE_BOOLEAN))
            refuse_at(scope->resolver, args->item[2]->source,
                      "this default does not go with the type of the value");
        measure->fallback = term_cast(args->item[2], common);
        value = term_cast(value, common);
    }
    measure->inputs = SYNTAX_LIST(value);
}

static Measure function_measure(const Scope *scope, const Syntax *call,
                                const WindowFunction *function, const Terms *args, const Over *over)
{
    if (args->n < function->least || args->n > function->most || call->distinct || call->filter)
        refuse_at(scope->resolver, call->source,
                  "%s takes %zu to %zu arguments, and no DISTINCT or FILTER", call->text.s,
                  function->least, function->most);
    Measure measure = {.option = function->option,
                       .is_rounded = function->manner == FRACTION_OF_RANK};
    if (function->manner == TILES)
        measure.detail = constant_count(scope, args->item[0], 1);
    if (function->manner == SHIFTS)
        shift(scope, &measure, args);
    if (function->manner == PICKS) {
        measure.inputs = SYNTAX_LIST(args->item[0]);
        if (function->least == 2)
            measure.detail = constant_count(scope, args->item[1], 1);
        if (args->n == function->most && term_is_true(args->item[args->n - 1]))
            names_add(&measure.more, STR("--skip-nulls"));
        add_frame(&measure, over);
    }
    const HiveType *own = hive_type(measure.is_rounded ? HIVE_DOUBLE : HIVE_BIGINT);
    measure.column =
        term_column(call->text.s, measure.inputs.n ? measure.inputs.item[0]->type : own);
    return measure;
}

static bool needs_groupcount(const Measure *measure)
{
    return measure->inputs.n > 1 ||
           is_among(str(measure->option), "--sum-distinct --mean-distinct --median --quantile");
}

/* For what tsv-window lacks: the rows are grouped too, and each is joined with its group. */
static Term *join_groups(Scope *below, Terms keys, Measure measure)
{
    Resolver *resolver = below->resolver;
    Substitution names = {0};
    Terms used = {0}, conditions = {0};
    ARRAY_EACH (term, &keys)
        *ARRAY_PUSH(&used) = *term;
    ARRAY_EACH (term, &measure.inputs)
        *ARRAY_PUSH(&used) = *term;
    Plan *group = plan_new(PLAN_GROUP, use_again(resolver, share(below->top), &used, &names));
    ARRAY_EACH (key, &keys) {
        *ARRAY_PUSH(&group->keys) = term_replace(*key, &names);
        *ARRAY_PUSH(&conditions) = CALL("<=>", *key, *ARRAY_LAST(&group->keys));
    }
    ARRAY_EACH (input, &measure.inputs)
        *input = term_replace(*input, &names);
    *below->top = plan_join(LEFT_JOIN, *below->top, group, conditions);
    return add_measure(resolver, group, measure);
}

/* tsv-window has no --if, so the rows that do not count get NULL. */
static Measure window_measure(Scope *scope, const Syntax *call, const Terms *args, const Over *over)
{
    for (size_t i = 0; i < COUNT(FUNCTIONS); i++)
        if (is_among(call->text, FUNCTIONS[i].names))
            return function_measure(scope, call, &FUNCTIONS[i], args, over);
    if (!is_aggregate(call))
        refuse_at(scope->resolver, call->source, "no window function %s", call->text.s);
    Measure measure = aggregate_measure(
        scope, call, *args, call->filter ? resolve_condition(scope, call->filter) : NULL);
    bool is_whole =
        over->frame ? over->from == -UNBOUNDED && over->to == UNBOUNDED : !over->order.n;
    if (needs_groupcount(&measure) &&
        (!is_whole || measure.condition || scope->resolver->open_subqueries))
        refuse_at(
            scope->resolver, call->source,
            "%.*s is supported only OVER whole partitions, with no FILTER, and outside subqueries",
            SHOW(call->source));
    if (measure.condition)
        measure.inputs = SYNTAX_LIST(
            CALL("if", measure.condition,
                 measure.inputs.n ? measure.inputs.item[0] : term_number(1), term_null()));
    measure.condition = NULL;
    if (!needs_groupcount(&measure))
        add_frame(&measure, over);
    return measure;
}

static bool same_order(const SortKeys *a, const SortKeys *b)
{
    for (size_t i = 0; a->n == b->n && i < a->n; i++)
        if (!term_equal(a->item[i].value, b->item[i].value) ||
            a->item[i].descending != b->item[i].descending)
            return false;
    return a->n == b->n;
}

static Plan *find_window(Scope *scope, Terms keys, SortKeys order)
{
    ARRAY_EACH (window, &scope->windows)
        if (terms_equal(&(*window)->keys, &keys) && same_order(&(*window)->order, &order))
            return *window;
    Plan *window = *scope->top = plan_new(PLAN_WINDOW, *scope->top);
    window->keys = keys;
    window->order = order;
    *ARRAY_PUSH(&scope->windows) = window;
    return window;
}

Term *resolve_window(Scope *scope, const Syntax *call)
{
    Resolver *resolver = scope->resolver;
    if (!scope->allows_windows)
        refuse_at(resolver, call->source, "a function with OVER cannot stand here");
    resolver_count_part(resolver, call->source);
    Scope below = *scope;
    below.allows_windows = false;
    below.top = scope->windows.n ? &scope->windows.item[0]->input : scope->top;

    Over over = whole_over(scope, call);
    Terms args = aggregate_args(&below, call), by = resolve_values(&below, &over.by), keys = {0};
    SortKeys order = {0};
    ARRAY_EACH (key, &over.order) {
        Term *value = regroup(scope, resolve_value(&below, key->value));
        *ARRAY_PUSH(&order) = (SortKey){value, key->descending, key->nulls_last};
    }
    if (over.frame == FRAME_RANGE && (has_distance(over.from) || has_distance(over.to)))
        measure_order(scope, call, &order);
    Measure measure = window_measure(&below, call, &args, &over);

    ARRAY_EACH (key, &by) {
        if (term_is_constant(*key))
            continue;
        Term *column = define(&resolver->taken, below.top, NULL, term_key(regroup(scope, *key)));
        if (terms_find(&keys, column) == NOT_FOUND)
            *ARRAY_PUSH(&keys) = column;
    }
    ARRAY_EACH (input, &measure.inputs)
        *input = define(&resolver->taken, below.top, NULL, *input);
    if (needs_groupcount(&measure))
        return finish_aggregate(call, &args, join_groups(&below, keys, measure));
    if (measure.fallback)
        measure.fallback = define(&resolver->taken, below.top, "default", measure.fallback);
    order = define_order(resolver, below.top, order);
    return finish_aggregate(call, &args,
                            add_measure(resolver, find_window(scope, keys, order), measure));
}
