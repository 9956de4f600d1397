#include "expr/types.h"

static const char *const TYPE_NAMES[TYPES] = {
    [ANY] = "NULL",        [FIELD] = "a column",    [TEXT] = "text",
    [NUMBER] = "a number", [FRACTION] = "a number", [WHOLE] = "a number",
    [DATE] = "a date",     [TIME] = "a time",       [TRUTH] = "a condition",
};

static Instant midnight(Instant time)
{
    return (Instant)instant_day(time) * DAY;
}

bool read_text(const Node *from, Frame *frame, Type type, Value *value)
{
    Str text = value->text;
    if (text.n == 0)
        return false;
    const char *reason = type == NUMBER ? decimal_parse(text, &value->number)
                                        : instant_parse(text, &value->time, NULL);
    if (reason)
        return fault(frame, from, reason, text);
    if (type == DATE)
        value->time = midnight(value->time);
    return true;
}

static bool from_text(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           read_text(node->args.item[0], frame, node->type, result);
}

static bool to_text(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    Buf *text = empty_text(node, frame);
    Type from = node->args.item[0]->type;
    if (from == NUMBER)
        decimal_put(text, value.number);
    else if (from == DATE)
        put_date(text, instant_day(value.time));
    else if (from == TIME)
        put_instant(text, value.time);
    else
        buf_put(text, value.truth ? STR("true") : STR("false"));
    return give_text(node, frame, result);
}

/* No text is as long, and no calendar as wide, as the ends to which a huge number is brought. */
static bool to_whole(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    Decimal number = decimal_trim(value.number);
    if (number.scale)
        return fault(frame, node->args.item[0], "is not a whole number", (Str){0});
    result->whole = (int64_t)GREATER(LESSER(number.units, INT32_MAX), -INT32_MAX);
    return true;
}

static bool to_fraction(const Node *node, Frame *frame, Value *result)
{
    bool known = evaluate_arg(node, 0, frame, result);
    result->exact = NULL;
    return known;
}

static bool between_date_and_time(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    result->time = midnight(result->time);
    return true;
}

static bool is_time(Type type)
{
    return type == DATE || type == TIME;
}

static Evaluate *conversion(Type from, Type to)
{
    if (to == TEXT)
        return to_text;
    if (is_text(from) && to != TRUTH)
        return from_text;
    if (from == NUMBER && to == WHOLE)
        return to_whole;
    if (from == NUMBER && to == FRACTION)
        return to_fraction;
    if (is_time(from) && is_time(to))
        return between_date_and_time;
    return NULL;
}

static Node *convert_outcomes(Program *program, Node *node, Type type)
{
    for (size_t i = 0; i < node->args.n; i++)
        if (node->is_outcome(node, i))
            node->args.item[i] = convert(program, node->args.item[i], type);
    node->is_outcome = NULL;
    node->type = type;
    return fold(program, node);
}

Node *convert(Program *program, Node *node, Type type)
{
    if (node->is_outcome)
        return convert_outcomes(program, node, type);
    if (node->type == FRACTION && type != FRACTION)
        node->type = NUMBER;
    if (node->type == type || node->type == ANY || (is_text(node->type) && type == TEXT))
        return node;
    if (is_text(node->type) && (type == WHOLE || type == FRACTION))
        return convert(program, convert(program, node, NUMBER), type);
    Evaluate *evaluate = conversion(node->type, type);
    if (!evaluate)
        refuse(program, node->source, "%.*s is %s, where %s is needed", SHOW(node->source),
               TYPE_NAMES[node->type], TYPE_NAMES[type]);
    Node *converted = node_new(program, node->source, type, evaluate);
    *ARRAY_PUSH(&converted->args) = node;
    return fold(program, converted);
}

/* Of two types that meet, the one of higher rank is taken. */
static const int RANK_IN_COMPARISON[TYPES] = {
    [FIELD] = 1, [TEXT] = 2, [DATE] = 3, [TIME] = 4, [NUMBER] = 5, [FRACTION] = 5, [TRUTH] = 6};
static const int RANK_AS_OUTCOME[TYPES] = {
    [FIELD] = 1, [DATE] = 2, [TIME] = 3, [NUMBER] = 4, [FRACTION] = 5, [TRUTH] = 6, [TEXT] = 7};

Type comparison_type(const Program *program, const NodeList *sides, bool ordered)
{
    Type type = ANY;
    size_t columns = 0;
    ARRAY_EACH (side, sides) {
        columns += (*side)->type == FIELD;
        if (RANK_IN_COMPARISON[(*side)->type] > RANK_IN_COMPARISON[type])
            type = (*side)->type;
    }
    Str first = sides->item[0]->source;
    if (type == FIELD && ordered && columns > 1)
        refuse(program, first,
               "columns may be ordered as numbers or as text; say which, with "
               "cast(%.*s as decimal) or cast(%.*s as string)",
               SHOW(first), SHOW(first));
    if (type == FRACTION)
        return NUMBER;
    return type == ANY || type == FIELD ? TEXT : type;
}

Type outcome_type(const Node *node)
{
    Type type = ANY;
    for (size_t i = 0; i < node->args.n; i++) {
        Type own = node->args.item[i]->type;
        if (node->is_outcome(node, i) && RANK_AS_OUTCOME[own] > RANK_AS_OUTCOME[type])
            type = own;
    }
    return type;
}
