#include "expr/node.h"

const char LEFT_OUT[] = "";

bool past_limit(Frame *frame, const Node *culprit, const char *reason, Str value)
{
    if (!frame->culprit) {
        frame->culprit = culprit;
        frame->reason = reason;
        frame->value = value;
    }
    return false;
}

bool fault(Frame *frame, const Node *culprit, const char *reason, Str value)
{
    if (!frame->lapses)
        return past_limit(frame, culprit, reason, value);
    ARRAY_EACH (lapse, frame->lapses) {
        if (lapse->culprit == culprit && lapse->reason == reason) {
            lapse->count++;
            return false;
        }
    }
    *ARRAY_PUSH(frame->lapses) = (Lapse){culprit, reason, 1};
    return false;
}

static bool evaluate_constant(const Node *node, Frame *frame, Value *result)
{
    (void)frame;
    *result = node->constant;
    return true;
}

static bool evaluate_null(const Node *node, Frame *frame, Value *result)
{
    (void)node, (void)frame, (void)result;
    return false;
}

static bool evaluate_column(const Node *node, Frame *frame, Value *result)
{
    const Vector *vector = vector_of(node, frame);
    Str field = vector_field(frame->batch, vector, frame->row);
    result->text = vector->plain ? field : field_value(field, &frame->texts[node->slot]);
    return !is_null(field);
}

bool is_constant(const Node *node)
{
    return node->evaluate == evaluate_constant;
}

bool is_column(const Node *node)
{
    return node->evaluate == evaluate_column;
}

Node *node_constant(Str source, Type type, Value value)
{
    Node *node = allocate_lasting(sizeof *node);
    *node =
        (Node){.evaluate = evaluate_constant, .type = type, .constant = value, .source = source};
    return node;
}

Node *node_null(Str source)
{
    Node *node = node_constant(source, ANY, (Value){0});
    node->evaluate = evaluate_null;
    return node;
}

Node *node_new(Program *program, Str source, Type type, Evaluate *evaluate)
{
    Node *node = node_constant(source, type, (Value){0});
    node->evaluate = evaluate;
    node->slot = program->slots++;
    return node;
}

Node *node_over(Program *program, Str source, Node *arg, Type type, Evaluate *evaluate)
{
    Node *node = node_new(program, source, type, evaluate);
    *ARRAY_PUSH(&node->args) = arg;
    node->height = arg->height;
    return node;
}

Node *node_column(Program *program, Str source, Str name)
{
    Node *node = node_new(program, source, FIELD, evaluate_column);
    node->column = names_find(&program->columns, name);
    if (node->column == NOT_FOUND) {
        node->column = program->columns.n;
        names_add(&program->columns, name);
        *ARRAY_PUSH(&program->mentions) = source;
    }
    return node;
}

Node *fold(const Program *program, Node *node)
{
    if (node->varies)
        return node;
    ARRAY_EACH (arg, &node->args)
        if (!is_constant(*arg) && (*arg)->evaluate != evaluate_null)
            return node;
    Lapses ignored = {0};
    Frame frame = {.texts = &node->constant_text, .lapses = program->lenient ? &ignored : NULL};
    node->slot = 0;
    bool known = node->evaluate(node, &frame, &node->constant);
    ARRAY_FREE(&ignored);
    if (frame.culprit && !program->open_tries)
        refuse(program, frame.culprit->source, "%.*s %s", SHOW(frame.culprit->source),
               frame.reason);
    node->evaluate = known ? evaluate_constant : evaluate_null;
    return node;
}
