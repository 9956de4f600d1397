/* Hive's aggregates, as options of groupcount and tsv-window. */
#include "sql/resolve/scope.h"

typedef enum {
    COUNTS,
    SUMS,
    MEASURES, /* numbers, and gives a double */
    ORDERS,
    PICKS,
    COLLECTS,
    DIVIDES, /* at the fraction that is its second argument */
} Manner;

typedef struct {
    const char *names;
    Manner manner;
    size_t inputs;
    const char *option, *other; /* the other is for DISTINCT, or for what is no number */
} Aggregate;

static const Aggregate AGGREGATES[] = {
    {"count count_if approx_count_distinct", COUNTS, 1, "--count", "--distinct"},
    {"sum", SUMS, 1, "--sum", "--sum-distinct"},
    {"avg mean", MEASURES, 1, "--mean", "--mean-distinct"},
    {"min min_by bool_and", ORDERS, 1, "--min", "--least"},
    {"max max_by bool_or", ORDERS, 1, "--max", "--greatest"},
    {"first any_value", PICKS, 1, "--first", NULL},
    {"last", PICKS, 1, "--last", NULL},
    {"collect_list array_agg", COLLECTS, 1, "--collect-list", "--collect-set"},
    {"collect_set", COLLECTS, 1, "--collect-set", "--collect-set"},
    {"variance var_pop", MEASURES, 1, "--variance-pop", NULL},
    {"var_samp", MEASURES, 1, "--variance", NULL},
    {"std stddev stddev_pop", MEASURES, 1, "--stddev-pop", NULL},
    {"stddev_samp", MEASURES, 1, "--stddev", NULL},
    {"covar_pop", MEASURES, 2, "--covariance-pop", NULL},
    {"covar_samp", MEASURES, 2, "--covariance", NULL},
    {"corr", MEASURES, 2, "--correlation", NULL},
    {"median", MEASURES, 1, "--median", NULL},
    {"percentile percentile_approx approx_percentile", DIVIDES, 1, "--quantile", NULL},
};

static const Aggregate *find_aggregate(const Syntax *syntax)
{
    for (size_t i = 0; syntax->kind == SYNTAX_CALL && i < COUNT(AGGREGATES); i++)
        if (is_among(syntax->text, AGGREGATES[i].names))
            return &AGGREGATES[i];
    return NULL;
}

bool is_aggregate(const Syntax *syntax)
{
    return find_aggregate(syntax) != NULL;
}

bool over_has_aggregate(const Over *over)
{
    ARRAY_EACH (key, &over->by)
        if (has_aggregate(*key))
            return true;
    ARRAY_EACH (key, &over->order)
        if (has_aggregate(key->value))
            return true;
    return false;
}

bool has_aggregate(const Syntax *syntax)
{
    ARRAY_EACH (arg, &syntax->args)
        if (has_aggregate(*arg))
            return true;
    return syntax->over ? over_has_aggregate(syntax->over) : is_aggregate(syntax);
}

Terms aggregate_args(Scope *scope, const Syntax *call)
{
    bool counts_rows = is_call(call, "count") && !call->distinct && call->args.n == 1 &&
                       call->args.item[0]->kind == SYNTAX_STAR;
    Terms args = counts_rows ? (Terms){0} : resolve_values(scope, &call->args);
    ARRAY_EACH (arg, &args)
        *arg = regroup(scope, *arg);
    if (!is_among(call->text, "min_by max_by"))
        return args;
    if (args.n != 2)
        refuse_at(scope->resolver, call->source, "%s takes 2 arguments", call->text.s);
    Term *pair = CALL("struct", args.item[1], args.item[0]);
    return SYNTAX_LIST(CALL("if", CALL("isnull", args.item[1]), term_null(), pair));
}

static Term *as_number(const Scope *scope, Term *term)
{
    if (hive_is_number(term->type))
        return term;
    if (term->type->kind != HIVE_STRING && term->type->kind != HIVE_VOID)
        refuse_at(scope->resolver, term->source, "%.*s is no number", SHOW(term->source));
    return term_cast(term, hive_type(HIVE_DOUBLE));
}

static const HiveType *type_of_sum(const HiveType *type)
{
    if (hive_is_integer(type))
        return hive_type(HIVE_BIGINT);
    return type->precision ? hive_decimal(38, type->scale) : type;
}

/* A count of values is a count of the rows in which none is NULL. */
static void count_rows(Measure *measure, const Syntax *call, const Terms *args)
{
    Terms conditions = measure->condition ? SYNTAX_LIST(measure->condition) : (Terms){0};
    ARRAY_EACH (arg, args)
        add_conjuncts(&conditions, is_call(call, "count_if")
                                       ? term_cast(*arg, hive_type(HIVE_BOOLEAN))
                                       : CALL("not", CALL("isnull", *arg)));
    measure->condition = conditions.n ? term_all(&conditions) : NULL;
}

static const char *fraction_of(const Scope *scope, const Syntax *call, const Terms *args)
{
    const Term *fraction = args->item[1];
    if (!term_is_constant(fraction) || !hive_is_number(fraction->type) ||
        !term_is_true(CALL("between", args->item[1], term_number(0), term_number(1))))
        refuse_at(scope->resolver, fraction->source, "%s needs a constant from 0 to 1 here",
                  call->text.s);
    return str_copy(term_field(fraction));
}

static const char *choose_option(const Scope *scope, const Syntax *call, const Aggregate *aggregate,
                                 const Terms *args)
{
    size_t least = aggregate->inputs + (aggregate->manner == DIVIDES);
    size_t most = least + (aggregate->manner == DIVIDES || aggregate->manner == PICKS);
    bool distinct = call->distinct || is_call(call, "approx_count_distinct");
    if (aggregate->manner == COUNTS ? distinct && !args->n : args->n < least || args->n > most)
        refuse_at(scope->resolver, call->source, "%s takes %zu argument%s, not %zu", call->text.s,
                  least, least == 1 ? "" : "s", args->n);
    if (aggregate->manner == ORDERS)
        return hive_is_number(args->item[0]->type) ? aggregate->option : aggregate->other;
    if (distinct && !aggregate->other)
        refuse_at(scope->resolver, call->source, "%s(DISTINCT ...) is not supported", call->text.s);
    return distinct ? aggregate->other : aggregate->option;
}

static Terms inputs_of(const Scope *scope, const Syntax *call, const Aggregate *aggregate,
                       const Terms *args)
{
    Manner manner = aggregate->manner;
    bool takes_numbers = manner == SUMS || manner == MEASURES || manner == DIVIDES;
    bool compares = manner == COUNTS || manner == COLLECTS || call->distinct;
    Terms inputs = {0};
    for (size_t i = 0; i < args->n && (manner == COUNTS || i < aggregate->inputs); i++) {
        Term *input = takes_numbers ? as_number(scope, args->item[i]) : args->item[i];
        *ARRAY_PUSH(&inputs) = compares ? term_key(input) : input;
    }
    return inputs;
}

Measure aggregate_measure(const Scope *scope, const Syntax *call, Terms args, Term *condition)
{
    const Aggregate *aggregate = find_aggregate(call);
    Manner manner = aggregate->manner;
    Measure measure = {.option = choose_option(scope, call, aggregate, &args),
                       .condition = condition};
    if (manner == COUNTS && measure.option == aggregate->option)
        count_rows(&measure, call, &args);
    else
        measure.inputs = inputs_of(scope, call, aggregate, &args);

    const HiveType *type = manner != COUNTS && measure.inputs.n ? measure.inputs.item[0]->type
                                                                : hive_type(HIVE_BIGINT);
    if (manner == ORDERS && hive_is_nested(type))
        measure.detail = "json";
    if (manner == SUMS)
        type = type_of_sum(type);
    if (manner == MEASURES || manner == DIVIDES)
        type = hive_type(HIVE_DOUBLE);
    if (manner == DIVIDES)
        measure.detail = fraction_of(scope, call, &args);
    if (manner == COLLECTS) {
        bool is_text = type->kind >= HIVE_STRING && !hive_is_nested(type);
        measure.detail = is_text ? NULL : "json";
        type = hive_array(type);
    }
    measure.is_rounded = manner == MEASURES || manner == DIVIDES;
    measure.column = term_column(call->text.s, type);
    return measure;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_term(const Term *a, const Term *b)
{
    return a && b ? term_equal(a, b) : a == b;
}

static bool same_measure(const Measure *a, const Measure *b)
{
    return same_text(a->option, b->option) && same_text(a->detail, b->detail) &&
           terms_equal(&a->inputs, &b->inputs) && same_term(a->condition, b->condition) &&
           same_term(a->fallback, b->fallback) && names_equal(&a->more, &b->more);
}

Term *add_measure(Resolver *resolver, Plan *plan, Measure measure)
{
    ARRAY_EACH (other, &plan->measures)
        if (same_measure(other, &measure))
            return other->column;
    measure.column = new_column(&resolver->taken, measure.column->text.s, measure.column->type);
    *ARRAY_PUSH(&plan->measures) = measure;
    return measure.column;
}

/* Hive gives the mean of decimals four more places. */
Term *finish_aggregate(const Syntax *call, const Terms *args, Term *column)
{
    if (is_among(call->text, "min_by max_by"))
        return CALL(".", column, term_string(STR("col2")));
    if (!is_among(call->text, "avg mean") || !args->item[0]->type->precision)
        return column;
    return term_cast(column, hive_decimal(38, LESSER(args->item[0]->type->scale + 4, 12)));
}

static Term *measure_group(Scope *scope, const Syntax *call, Terms args, Term *condition)
{
    Measure measure = aggregate_measure(scope, call, args, condition);
    Plan *group = scope->grouping->plan;
    ARRAY_EACH (input, &measure.inputs)
        *input = define(&scope->resolver->taken, &group->input, NULL, *input);
    Term *column = add_measure(scope->resolver, group, measure);
    Manner manner = find_aggregate(call)->manner;
    if (scope->grouping->may_lack_row && manner == COUNTS)
        return CALL("coalesce", column, term_number(0));
    if (scope->grouping->may_lack_row && manner == COLLECTS)
        return CALL("coalesce", column, term_cast(term_string(STR("[]")), column->type));
    return finish_aggregate(call, &args, column);
}

Term *resolve_aggregate(Scope *scope, const Syntax *call)
{
    if (!scope->grouping)
        refuse_at(scope->resolver, call->source, "the aggregate %s cannot stand here",
                  call->text.s);
    Scope *rows = scope->grouping->rows;
    Terms args = aggregate_args(rows, call);
    Term *condition = call->filter ? resolve_condition(rows, call->filter) : NULL;
    if (find_aggregate(call)->manner != DIVIDES || args.n < 2 || !is_call(args.item[1], "array"))
        return measure_group(scope, call, args, condition);
    Terms quantiles = {0};
    ARRAY_EACH (fraction, &args.item[1]->args) {
        Term *quantile =
            measure_group(scope, call, SYNTAX_LIST(args.item[0], *fraction), condition);
        *ARRAY_PUSH(&quantiles) = quantile;
    }
    return term_call("array", quantiles);
}
