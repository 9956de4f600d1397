#include "expr/functions.h"

#include "expr/casts.h"

static const char *const SYNONYMS[][2] = {
    {"(,)", "struct"},
    {"--not-null", "isnotnull"},
    {"<>", "!="},
    {"==", "="},
    {"binary", "string"},
    {"cardinality", "size"},
    {"ceiling", "ceil"},
    {"char", "chr"},
    {"char_length", "length"},
    {"character_length", "length"},
    {"dateadd", "date_add"},
    {"dayofmonth", "day"},
    {"float", "double"},
    {"format_string", "printf"},
    {"ifnull", "nvl"},
    {"lcase", "lower"},
    {"mod", "%"},
    {"now", "current_timestamp"},
    {"position", "locate"},
    {"power", "pow"},
    {"regexp", "rlike"},
    {"regexp_like", "rlike"},
    {"sha", "sha1"},
    {"signum", "sign"},
    {"substring", "substr"},
    {"to_unix_timestamp", "unix_timestamp"},
    {"ucase", "upper"},
};

Str usual_name(Str name)
{
    for (size_t i = 0; i < COUNT(SYNONYMS); i++)
        if (is_word(name, SYNONYMS[i][0]))
            return str(SYNONYMS[i][1]);
    return name;
}

static const Function *find_in(const Function *table, Str name)
{
    for (; table->name; table++)
        if (is_word(name, table->name))
            return table;
    return NULL;
}

const Function *find_function(Str name)
{
    const Function *tables[] = {
        LOGIC_FUNCTIONS,      NUMBER_FUNCTIONS,   MATH_FUNCTIONS,  TEXT_FUNCTIONS,
        LETTER_FUNCTIONS,     PRINT_FUNCTIONS,    CODE_FUNCTIONS,  URL_FUNCTIONS,
        MATCH_FUNCTIONS,      DATE_FUNCTIONS,     CLOCK_FUNCTIONS, MEMBER_FUNCTIONS,
        COLLECTION_FUNCTIONS, DOCUMENT_FUNCTIONS, PLACE_FUNCTIONS, SHORTCUT_FUNCTIONS};
    name = usual_name(name);
    const Function *found = NULL;
    for (size_t i = 0; i < COUNT(tables) && !found; i++)
        found = find_in(tables[i], name);
    return found;
}

static const Function *fit_for(const Function *function, const NodeList *args)
{
    const Function *of_reals = find_in(REAL_OPERATORS, str(function->name));
    const Function *of_arrays = find_in(ARRAY_OPERATORS, str(function->name));
    size_t arrays = 0;
    ARRAY_EACH (arg, args) {
        if (of_reals && (*arg)->type == REAL)
            return of_reals;
        arrays += (*arg)->type == NESTED;
    }
    if (of_arrays && arrays && arrays == args->n)
        return of_arrays;
    return function;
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
    function = fit_for(function, &args);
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

Node *call_on(Program *program, const char *function, Str source, Node *arg)
{
    NodeList args = {0};
    *ARRAY_PUSH(&args) = arg;
    return call_function(program, find_function(str(function)), source, args);
}

void prepare_varying(Program *program, Node *node)
{
    (void)program;
    node->varies = true;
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
