#include "expr/types.h"

#include "expr/casts.h"
#include "values/real.h"

static const char *const TYPE_NAMES[TYPES] = {
    [ANY] = "NULL",
    [FIELD] = "a column",
    [TEXT] = "text",
    [NUMBER] = "a number",
    [FRACTION] = "a number",
    [WHOLE] = "a number",
    [DATE] = "a date",
    [TIME] = "a time",
    [TRUTH] = "a condition",
    [REAL] = "a number",
    [NESTED] = "an array, a map or a struct",
};

static Instant midnight(Instant time)
{
    return (Instant)instant_day(time) * DAY;
}

/* Returns what is wrong, or NULL. */
static const char *parse_as(Type type, Str text, Value *value)
{
    switch (type) {
    case NUMBER:
        return decimal_parse(text, &value->number);
    case REAL:
        return real_parse(text, &value->real);
    case TRUTH:
        return truth_parse(text, &value->truth);
    case NESTED:
        value->text = text;
        if (json_check(&value->text) || !(json_is_nested(value->text) || json_is_null(value->text)))
            return "is not an array, a map or a struct in JSON";
        return NULL;
    default:
        return instant_parse(text, &value->time, NULL);
    }
}

bool read_text(const Node *from, Frame *frame, Type type, Value *value)
{
    Str text = value->text;
    if (text.n == 0)
        return false;
    const char *reason = parse_as(type, text, value);
    if (reason && parse_as(type, str_trim(text), value))
        return fault(frame, from, reason, text);
    if (type == DATE)
        value->time = midnight(value->time);
    return type != NESTED || !json_is_null(value->text);
}

static bool from_text(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           read_text(node->args.item[0], frame, node->type, result);
}

/* An earlier step or expression may have parsed it. */
static bool from_column(const Node *node, Frame *frame, Value *result)
{
    const Vector *vector = vector_of(node->args.item[0], frame);
    if (vector->numbers) {
        result->number = vector->numbers[frame->row];
        if (result->number.scale != BAD_NUMBER)
            return result->number.scale != NO_NUMBER;
    } else if (!decimal_parse_with_slack(vector_field(frame->batch, vector, frame->row),
                                         &result->number)) {
        return true;
    }
    return from_text(node, frame, result);
}

const Node *origin_of(const Node *node)
{
    return node->evaluate == from_text || node->evaluate == from_column ? node->args.item[0] : node;
}

void put_as_text(Buf *out, Type type, const Value *value)
{
    if (type == NUMBER || type == FRACTION)
        decimal_put(out, value->number);
    else if (type == REAL)
        put_real(out, value->real);
    else if (type == DATE)
        put_date(out, instant_day(value->time));
    else if (type == TIME)
        put_instant(out, value->time);
    else if (type == TRUTH)
        buf_put(out, value->truth ? STR("true") : STR("false"));
    else
        buf_put(out, value->text);
}

static bool to_text(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    put_as_text(empty_text(node, frame), node->args.item[0]->type, &value);
    return give_text(node, frame, result);
}

static bool to_real(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    if (node->args.item[0]->type == FRACTION && value.exact)
        result->real =
            real_of_decimal(value.exact->dividend) / real_of_decimal(value.exact->divisor);
    else
        result->real = real_of_decimal(value.number);
    return true;
}

static bool from_real(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           (decimal_of_real(result->real, &result->number) ||
            fault(frame, node, TOO_MANY_DIGITS, (Str){0}));
}

/* No text is as long, and no calendar as wide, as the ends to which a huge number is brought. */
static bool to_whole(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    Decimal number = decimal_trim(value.number);
    if (number.scale && !frame->lapses)
        return fault(frame, node->args.item[0], "is not a whole number", (Str){0});
    decimal_round(&number, 0, ROUND_TO_ZERO);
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
    if (is_number(from) && to == REAL)
        return to_real;
    if (from == REAL && to == NUMBER)
        return from_real;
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
    if (node->type == FRACTION && type != FRACTION && type != REAL)
        declare(node, hive_type(HIVE_DOUBLE));
    if (node->type == type || node->type == ANY || (is_text(node->type) && type == TEXT))
        return node;
    if ((is_text(node->type) || node->type == REAL) && (type == WHOLE || type == FRACTION))
        return convert(program, convert(program, node, NUMBER), type);
    Evaluate *evaluate =
        is_column(node) && type == NUMBER ? from_column : conversion(node->type, type);
    if (!evaluate)
        refuse(program, node->source, "%.*s is %s, where %s is needed", SHOW(node->source),
               TYPE_NAMES[node->type], TYPE_NAMES[type]);
    Node *converted = node_over(program, node->source, node, type, evaluate);
    if (type == NUMBER)
        declare(converted, hive_type(HIVE_DOUBLE));
    return fold(program, converted);
}

Node *settle(Program *program, Node *node)
{
    return convert(program, node, node->type == FIELD ? TEXT : node->type);
}

/* Of two types that meet, the one of higher rank is taken. */
static const int RANK_IN_COMPARISON[TYPES] = {
    [FIELD] = 1,    [TEXT] = 2, [DATE] = 3,  [TIME] = 4,  [NUMBER] = 5,
    [FRACTION] = 5, [REAL] = 6, [TRUTH] = 7, [NESTED] = 8};
static const int RANK_AS_OUTCOME[TYPES] = {
    [FIELD] = 1, [DATE] = 2,  [TIME] = 3,   [NUMBER] = 4, [FRACTION] = 5,
    [REAL] = 6,  [TRUTH] = 7, [NESTED] = 8, [TEXT] = 9};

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
