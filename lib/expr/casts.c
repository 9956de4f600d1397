#include "expr/casts.h"

#include "expr/columns.h"
#include "expr/nested.h"
#include "expr/parser.h"

Type evaluated_as(const HiveType *type)
{
    switch (type->kind) {
    case HIVE_VOID:
        return FIELD;
    case HIVE_BOOLEAN:
        return TRUTH;
    case HIVE_DATE:
        return DATE;
    case HIVE_TIMESTAMP:
        return TIME;
    case HIVE_STRING:
        return TEXT;
    default:
        return hive_is_number(type) ? NUMBER : NESTED;
    }
}

void declare(Node *node, const HiveType *type)
{
    node->type = evaluated_as(type);
    node->declared = type;
}

static const HiveType *type_of_constant(Decimal number)
{
    int digits = GREATER(number.scale, 1);
    while (!decimal_fits(number, digits))
        digits++;
    if (!number.scale && !fit_number(&number, hive_type(HIVE_INT)))
        return hive_type(HIVE_INT);
    if (!number.scale && !fit_number(&number, hive_type(HIVE_BIGINT)))
        return hive_type(HIVE_BIGINT);
    return hive_decimal(digits, number.scale);
}

const HiveType *type_of(const Node *node)
{
    static const HiveKind KINDS[TYPES] = {
        [FIELD] = HIVE_STRING,    [TEXT] = HIVE_STRING,    [NUMBER] = HIVE_DOUBLE,
        [FRACTION] = HIVE_DOUBLE, [REAL] = HIVE_DOUBLE,    [WHOLE] = HIVE_INT,
        [DATE] = HIVE_DATE,       [TIME] = HIVE_TIMESTAMP, [TRUTH] = HIVE_BOOLEAN};
    if (node->declared && evaluated_as(node->declared) == node->type)
        return node->declared;
    if (node->type == NUMBER && is_constant(node))
        return type_of_constant(node->constant.number);
    return hive_type(KINDS[node->type]);
}

/* ---- The types of results. They are wide enough, as no arithmetic wraps around here. */

static const HiveType *common_of_args(const Node *node)
{
    const HiveType *common = hive_type(HIVE_VOID);
    for (size_t i = 0; i < node->args.n && common; i++)
        if (!node->is_outcome || node->is_outcome(node, i))
            common = hive_common_type(common, type_of(node->args.item[i]));
    return common;
}

static const HiveType *with_places(int64_t places)
{
    if (places > DECIMAL_DIGITS)
        return hive_type(HIVE_DOUBLE);
    return hive_decimal(DECIMAL_DIGITS, (int)GREATER(places, 0));
}

static const HiveType *type_of_number(Str function, const Node *node)
{
    if (node->args.n == 0)
        return hive_type(HIVE_BIGINT);
    const Node *last = *ARRAY_LAST(&node->args);
    const HiveType *first = type_of(node->args.item[0]);
    if (is_among(function, "round bround") ||
        (node->args.n == 2 && is_among(function, "floor ceil trunc"))) {
        if (first->kind == HIVE_DOUBLE || (node->args.n == 2 && !is_constant(last)))
            return hive_type(HIVE_DOUBLE);
        int64_t places = node->args.n == 2 ? last->constant.whole : 0;
        return hive_is_integer(first) && places <= 0 ? hive_type(HIVE_BIGINT) : with_places(places);
    }
    if (!is_among(function, "+ - * % pmod abs negative positive"))
        return hive_type(HIVE_BIGINT);
    const HiveType *common = common_of_args(node);
    if (hive_is_integer(common))
        return hive_type(HIVE_BIGINT);
    if (!common->precision)
        return common;
    return with_places(is_word(function, "*") ? first->scale + type_of(last)->scale
                                              : common->scale);
}

void declare_result(Str function, Node *node)
{
    if (node->declared)
        return;
    if (node->is_outcome || is_among(function, "least greatest"))
        node->declared = common_of_args(node);
    else if (is_word(function, "nullif") || is_word(function, "or null"))
        node->declared = type_of(node->args.item[0]);
    else if (node->type == NUMBER)
        node->declared = type_of_number(function, node);
}

/* ---- Casts. */

const char *fit_number(Decimal *number, const HiveType *type)
{
    bool fits = true;
    if (hive_is_integer(type)) {
        if (number->scale)
            decimal_round(number, 0, ROUND_TO_ZERO);
        Units limit = (Units)1 << ((8 << (type->kind - HIVE_TINYINT)) - 1);
        fits = number->units >= -limit && number->units < limit;
    } else if (type->precision) {
        fits = decimal_rescale(number, type->scale) && decimal_fits(*number, type->precision);
    }
    return fits ? NULL : "is given a number too large for the type";
}

const char *truth_parse(Str text, bool *truth)
{
    static const char *const WORDS[] = {"false", "true", "0", "1", "f", "t", "no", "yes", "n", "y"};
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        *truth = i % 2;
        if (is_word(str_trim(text), WORDS[i]))
            return NULL;
    }
    return "is not true or false";
}

bool evaluate_fit(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Decimal given = result->number;
    const char *reason = fit_number(&result->number, node->declared);
    if (!reason)
        return true;
    Buf *text = empty_text(node, frame);
    decimal_put(text, given);
    return fault(frame, node, reason, buf_str(text));
}

static bool evaluate_one_if_true(const Node *node, Frame *frame, Value *result)
{
    Value condition;
    if (!evaluate_arg(node, 0, frame, &condition))
        return false;
    result->number = (Decimal){condition.truth, 0};
    return true;
}

static bool evaluate_as_boolean(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    if (node->args.item[0]->type != NUMBER)
        return read_text(node->args.item[0], frame, TRUTH, result);
    result->truth = result->number.units != 0;
    return true;
}

static Node *wrap(Program *program, Str source, Node *arg, const HiveType *type, Evaluate *evaluate)
{
    Node *node = node_over(program, source, arg, ANY, evaluate);
    declare(node, type);
    return fold(program, node);
}

static Node *cast_to_number(Program *program, Str source, Node *node, const HiveType *type)
{
    if (node->type == TRUTH)
        node = wrap(program, source, convert(program, node, TRUTH), type, evaluate_one_if_true);
    if (node->type == TIME)
        node = call_on(program, "unix_timestamp", source, node);
    if (hive_is_integer(type) || type->precision)
        return wrap(program, source, convert(program, node, NUMBER), type, evaluate_fit);
    if (node->type == FRACTION || (node->type == REAL && type->kind == HIVE_DOUBLE))
        return convert(program, node, node->type);
    node = convert(program, node, NUMBER);
    declare(node, type);
    return node;
}

Node *cast_node(Program *program, Str source, Node *node, const HiveType *type)
{
    if (hive_is_number(type))
        return cast_to_number(program, source, node, type);
    if (hive_is_nested(type))
        return cast_to_nested(program, source, node, type);
    if (type->kind == HIVE_BOOLEAN && node->type != TRUTH) {
        node = convert(program, node, is_number(node->type) ? NUMBER : TEXT);
        return wrap(program, source, node, type, evaluate_as_boolean);
    }
    if (type->kind == HIVE_TIMESTAMP && is_number(node->type)) {
        bool in_milliseconds = hive_is_integer(type_of(node));
        return call_on(program, in_milliseconds ? "timestamp_millis" : "timestamp_seconds", source,
                       node);
    }
    if (type->kind == HIVE_VOID)
        return node;
    node = convert(program, node, evaluated_as(type));
    declare(node, type);
    return node;
}
