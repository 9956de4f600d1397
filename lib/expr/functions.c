#include "expr/functions.h"

#include "expr/casts.h"

const Function *find_function(Str name)
{
    const Function *tables[] = {LOGIC_FUNCTIONS, NUMBER_FUNCTIONS, TEXT_FUNCTIONS, MATCH_FUNCTIONS,
                                DATE_FUNCTIONS};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (const Function *function = tables[i]; function->name; function++)
            if (is_word(name, function->name))
                return function;
    return NULL;
}

static void check_count(const Program *program, const Function *function, Str source, size_t n)
{
    const char *name = function->name;
    size_t least = function->least, most = function->most;
    if (n >= least && n <= most)
        return;
    if (least == most || most == MANY)
        refuse(program, source, "%s takes %s%zu argument%s, not %zu", name,
               most == MANY ? "at least " : "", least, least == 1 ? "" : "s", n);
    refuse(program, source, "%s takes %zu to %zu arguments, not %zu", name, least, most, n);
}

Node *call_function(Program *program, const Function *function, Str source, NodeList args)
{
    check_count(program, function, source, args.n);
    Node *node = node_new(program, source, function->gives, function->evaluate);
    node->args = args;
    node->variant = function->variant;
    for (size_t i = 0; i < args.n; i++) {
        Type type = function->takes[LESSER(i, COUNT(function->takes) - 1)];
        node->height = GREATER(node->height, args.item[i]->height + 1);
        if (type != ANY)
            args.item[i] = convert(program, args.item[i], type);
    }
    if (node->height > MOST_NESTING)
        refuse(program, source, TOO_DEEP);
    if (function->prepare)
        function->prepare(program, node);
    declare_result(str(function->name), node);
    return node->is_outcome ? node : fold(program, node);
}

bool evaluate_first(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result);
}

Str constant_text(const Program *program, const Node *arg, const char *what)
{
    if (!is_constant(arg))
        refuse(program, arg->source, "%s must be text in quotes, the same for every row", what);
    return arg->constant.text;
}
