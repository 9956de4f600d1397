#include "expr/compile.h"

#include "expr/casts.h"

static Node *compile_number(const Program *program, const Syntax *syntax)
{
    Value value;
    const char *reason = decimal_parse(syntax->text, &value.number);
    if (reason)
        refuse(program, syntax->source, "%.*s %s", SHOW(syntax->source), reason);
    return node_constant(syntax->source, NUMBER, value);
}

static Node *compile_call(Program *program, const Syntax *call)
{
    if (str_starts(call->text, STR("as ")))
        return cast_node(program, call->source, compile_syntax(program, call->args.item[0]),
                         call->type);
    const Function *function = find_function(call->text);
    for (HiveKind kind = HIVE_BOOLEAN; kind < HIVE_ARRAY && !function; kind++)
        if (is_word(usual_name(call->text), HIVE_KIND_NAMES[kind]) &&
            call->args.n == 1) /* as in int(x) */
            return compile_syntax(program,
                                  syntax_cast(call->args.item[0], hive_type(kind), call->source));
    if (!function)
        refuse(program, call->source, "no function %s; pipehouse-expr(7) lists them", call->text.s);
    bool is_try = is_call(call, "or null");
    NodeList args = {0};
    program->open_tries += is_try;
    ARRAY_EACH (arg, &call->args) {
        Node *node = compile_syntax(program, *arg);
        *ARRAY_PUSH(&args) = node;
    }
    program->open_tries -= is_try;
    return call_function(program, function, call->source, args);
}

Node *compile_syntax(Program *program, const Syntax *syntax)
{
    switch (syntax->kind) {
    case SYNTAX_NULL:
        return node_null(syntax->source);
    case SYNTAX_TRUTH:
        return node_constant(syntax->source, TRUTH,
                             (Value){.truth = is_word(syntax->text, "true")});
    case SYNTAX_NUMBER:
        return compile_number(program, syntax);
    case SYNTAX_STRING:
        return node_constant(syntax->source, TEXT, (Value){.text = syntax->text});
    case SYNTAX_COLUMN:
        return node_column(program, syntax->source, syntax->text);
    case SYNTAX_CALL:
        return compile_call(program, syntax);
    default:
        refuse(program, syntax->source, "%.*s is no value", SHOW(syntax->source));
    }
}
