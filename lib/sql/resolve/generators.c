/* Resolves the functions that make rows or several columns, as in LATERAL VIEW. */
#include "sql/resolve/scope.h"

bool is_generator(const Syntax *syntax)
{
    return syntax->kind == SYNTAX_CALL &&
           is_among(
               syntax->text,
               "explode posexplode explode_outer posexplode_outer inline inline_outer stack json_tuple parse_url_tuple");
}

static Term *json_member(const Scope *scope, Term *json, Term *key)
{
    if (key->kind != SYNTAX_STRING || strpbrk(key->text.s, "'\\"))
        refuse_at(scope->resolver, key->source,
                  "a key of json_tuple must be text in quotes, without ' or \\");
    return typed_call(scope, "get_json_object", key->source,
                      SYNTAX_LIST(json, term_string(str(format("$['%s']", key->text.s)))));
}

static Term *url_part(const Scope *scope, Term *url, Term *part)
{
    bool has_key = part->kind == SYNTAX_STRING && str_starts(part->text, STR("QUERY:"));
    Terms args = has_key ? SYNTAX_LIST(url, term_string(STR("QUERY")),
                                       term_string(str_after(part->text, STR("QUERY:").n)))
                         : SYNTAX_LIST(url, part);
    return typed_call(scope, "parse_url", part->source, args);
}

static Items resolve_tuple(Scope *scope, const Syntax *call, const Terms *args)
{
    Names *taken = &scope->resolver->taken;
    Term *whole = define(taken, scope->top, NULL, args->item[0]);
    Items items = {0};
    for (size_t i = 1; i < args->n; i++) {
        Term *part = is_call(call, "json_tuple") ? json_member(scope, whole, args->item[i])
                                                 : url_part(scope, whole, args->item[i]);
        *ARRAY_PUSH(&items) =
            (Item){.name = format("c%zu", i - 1), .term = define(taken, scope->top, NULL, part)};
    }
    return items;
}

/* stack(2, a, b, c, d) is inline(array(struct(a, b), struct(c, d))). */
static Term *stack_rows(const Scope *scope, const Syntax *call, const Terms *args)
{
    size_t values = args->n - 1, rows = written_position(scope, args->item[0], values);
    if (!rows)
        refuse_at(scope->resolver, call->source, "stack needs the number of rows first");
    size_t width = (values + rows - 1) / rows;
    Terms records = {0};
    for (size_t row = 0; row < rows; row++) {
        Terms fields = {0};
        for (size_t i = row * width; i < (row + 1) * width; i++) {
            *ARRAY_PUSH(&fields) = term_string(str(format("col%zu", i % width)));
            *ARRAY_PUSH(&fields) = i < values ? args->item[i + 1] : term_null();
        }
        *ARRAY_PUSH(&records) = term_call("named_struct", fields);
    }
    return typed_call(scope, "array", call->source, records);
}

/* The items have the types of the columns, and are not named in the plan yet. */
static Items exploded_items(const Scope *scope, const Syntax *call, Plan *explode)
{
    const HiveType *type = explode->generator->type;
    bool spreads = is_among(call->text, "inline inline_outer stack");
    if (spreads ? type->kind != HIVE_ARRAY || hive_item(type)->kind != HIVE_STRUCT
                : type->kind != HIVE_ARRAY && type->kind != HIVE_MAP)
        refuse_at(scope->resolver, call->source, "%s needs %s", call->text.s,
                  spreads ? "an array of structs" : "an array or a map");
    Items items = {0};
    if (str_starts(call->text, STR("pos")))
        *ARRAY_PUSH(&items) = (Item){.name = "pos", .term = term_column("", hive_type(HIVE_INT))};
    const HiveType *holder = spreads ? hive_item(type) : type;
    ARRAY_EACH (member, &holder->members) {
        const char *name = type->kind == HIVE_ARRAY         ? "col"
                           : member == holder->members.item ? "key"
                                                            : "value";
        *ARRAY_PUSH(&items) =
            (Item){.name = spreads ? member->name : name, .term = term_column("", member->type)};
    }
    explode->option = type->kind == HIVE_MAP ? "--entries" : spreads ? "--fields" : "--items";
    return items;
}

Items resolve_generator(Scope *scope, const Syntax *call, const Names *names, JoinKind kind)
{
    Resolver *resolver = scope->resolver;
    if (!is_generator(call))
        refuse_at(resolver, call->source, "no function %s that makes rows; tsv-sql(1) lists them",
                  call->text.s);
    Terms args = aggregate_args(scope, call);
    bool is_tuple = str_ends(call->text, STR("_tuple")), is_stack = is_call(call, "stack");
    if (is_tuple || is_stack ? args.n < 2 : args.n != 1)
        refuse_at(resolver, call->source, "%s cannot take %zu arguments", call->text.s, args.n);
    if (is_tuple) {
        Items items = resolve_tuple(scope, call, &args);
        rename_items(resolver, &items, names, call->source);
        return items;
    }

    Plan *explode = *scope->top = plan_new(PLAN_EXPLODE, *scope->top);
    explode->join = str_ends(call->text, STR("_outer")) ? LEFT_JOIN : kind;
    explode->generator = is_stack ? stack_rows(scope, call, &args) : args.item[0];
    Items items = exploded_items(scope, call, explode);
    rename_items(resolver, &items, names, call->source);
    ARRAY_EACH (item, &items) {
        item->term = new_column(&resolver->taken, item->name, item->term->type);
        bool is_position = item == items.item && str_starts(call->text, STR("pos"));
        *(is_position ? &explode->position : ARRAY_PUSH(&explode->made)) = item->term;
    }
    return items;
}
