/* Exact arithmetic, and rounding. */
#include "expr/columns.h"
#include "expr/functions.h"

static bool overflow(const Node *node, Frame *frame)
{
    return fault(frame, node, TOO_MANY_DIGITS, (Str){0});
}

static inline bool two_numbers(const Node *node, Frame *frame, Value *left, Value *right)
{
    return evaluate_arg(node, 0, frame, left) && evaluate_arg(node, 1, frame, right);
}

bool evaluate_sum(const Node *node, Frame *frame, Value *result)
{
    Value right;
    if (!two_numbers(node, frame, result, &right))
        return false;
    if (node->variant == '-')
        right.number.units = -right.number.units;
    return decimal_add(&result->number, right.number) || overflow(node, frame);
}

/* Hive rounds a product that has too many digits. The longer factor gives up its last places. */
static bool round_product(Decimal *number, Decimal factor)
{
    enum { LEAST_PLACES = 6 };
    for (Decimal product = *number; !decimal_multiply(&product, factor); product = *number) {
        Decimal *longer = number->scale > factor.scale ? number : &factor;
        if (longer->scale <= LEAST_PLACES)
            return false;
        decimal_rescale(longer, longer->scale - 1);
    }
    return decimal_multiply(number, factor);
}

bool evaluate_product(const Node *node, Frame *frame, Value *result)
{
    Value right;
    if (!two_numbers(node, frame, result, &right))
        return false;
    Decimal left = result->number;
    if (decimal_multiply(&result->number, right.number))
        return true;
    result->number = left;
    return (frame->lapses && round_product(&result->number, right.number)) || overflow(node, frame);
}

/* ---- Fractions. A quotient is rounded, but arithmetic goes on from its exact value, so that
 * 1 / 3 * 3 is 1. */

static bool give_fraction(const Node *node, Frame *frame, Fraction fraction, Value *result)
{
    result->exact =
        memcpy(buf_push(empty_text(node, frame), sizeof fraction), &fraction, sizeof fraction);
    result->number = fraction.dividend;
    return decimal_quotient(&result->number, fraction.divisor, QUOTIENT_PLACES);
}

static bool evaluate_quotient(const Node *node, Frame *frame, Value *result)
{
    Value right;
    if (!two_numbers(node, frame, result, &right) || right.number.units == 0)
        return false;
    if (node->type == NUMBER) /* no more arithmetic follows */
        return decimal_quotient(&result->number, right.number, QUOTIENT_PLACES) ||
               overflow(node, frame);
    return give_fraction(node, frame, (Fraction){result->number, right.number}, result) ||
           overflow(node, frame);
}

static bool is_rounded(Value value)
{
    return value.exact && !(decimal_multiply(&value.number, value.exact->divisor) &&
                            decimal_compare(value.number, value.exact->dividend) == 0);
}

static Fraction over_one(Decimal number)
{
    return (Fraction){number, {1, 0}};
}

/* False if the result needs too many digits. */
static bool combine(Fraction *a, int sign, Fraction b)
{
    if (sign == '/')
        b = (Fraction){b.divisor, b.dividend};
    if (sign == '*' || sign == '/')
        return decimal_multiply(&a->dividend, b.dividend) &&
               decimal_multiply(&a->divisor, b.divisor);
    if (sign == '-')
        b.dividend.units = -b.dividend.units;
    return decimal_multiply(&a->dividend, b.divisor) && decimal_multiply(&b.dividend, a->divisor) &&
           decimal_add(&a->dividend, b.dividend) && decimal_multiply(&a->divisor, b.divisor);
}

/* The variant is the operator's sign. Past 38 digits, the rounded numbers have to do. */
static bool evaluate_fractions(const Node *node, Frame *frame, Value *result)
{
    Value left, right;
    int sign = node->variant;
    if (!two_numbers(node, frame, &left, &right))
        return false;
    bool left_rounded = is_rounded(left), right_rounded = is_rounded(right);
    if (left_rounded || right_rounded) {
        Fraction exact = left_rounded ? *left.exact : over_one(left.number);
        if (combine(&exact, sign, right_rounded ? *right.exact : over_one(right.number)) &&
            exact.divisor.units && give_fraction(node, frame, exact, result))
            return true;
    }
    if (sign == '/')
        return right.number.units &&
               (give_fraction(node, frame, (Fraction){left.number, right.number}, result) ||
                overflow(node, frame));
    Fraction plain = over_one(left.number);
    if (!combine(&plain, sign, over_one(right.number)))
        return overflow(node, frame);
    *result = (Value){.number = plain.dividend, .exact = NULL};
    return true;
}

/* Converts the arguments to fractions if any is one, and else to numbers. */
static bool takes_fractions(Program *program, Node *node)
{
    Type type = NUMBER;
    ARRAY_EACH (arg, &node->args)
        if ((*arg)->type == FRACTION)
            node->type = type = FRACTION;
    ARRAY_EACH (arg, &node->args)
        *arg = convert(program, *arg, type);
    return type == FRACTION;
}

static void prepare_arithmetic(Program *program, Node *node)
{
    if (takes_fractions(program, node))
        node->evaluate = evaluate_fractions;
}

/* ---- Whole quotients, signs and rounding. */

static bool evaluate_div(const Node *node, Frame *frame, Value *result)
{
    Value right;
    if (!two_numbers(node, frame, result, &right) || right.number.units == 0)
        return false;
    return decimal_divide_whole(&result->number, right.number) || overflow(node, frame);
}

/* The variant is true if the result takes the divisor's sign, and not the dividend's. */
static bool evaluate_remainder(const Node *node, Frame *frame, Value *result)
{
    Value right;
    if (!two_numbers(node, frame, result, &right) || right.number.units == 0)
        return false;
    Decimal rest = result->number = decimal_remainder(result->number, right.number);
    if (node->variant && rest.units && (rest.units < 0) != (right.number.units < 0))
        return decimal_add(&result->number, right.number) || overflow(node, frame);
    return true;
}

/* The variant is true for abs, which leaves a positive number as it is. */
static bool evaluate_negative(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    if (node->variant && result->number.units >= 0)
        return true;
    if (node->type == FRACTION && result->exact) {
        Fraction negated = *result->exact;
        negated.dividend.units = -negated.dividend.units;
        return give_fraction(node, frame, negated, result);
    }
    result->number.units = -result->number.units;
    return true;
}

static void prepare_sign(Program *program, Node *node)
{
    takes_fractions(program, node);
}

/* The variant is the Rounding. */
static bool evaluate_rounded(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {[1].whole = 0};
    if (!evaluate_args(node, frame, arg))
        return false;
    result->number = arg[0].number;
    return decimal_round(&result->number, (int)arg[1].whole, (Rounding)node->variant) ||
           overflow(node, frame);
}

/* trunc is two functions, told apart by a unit in quotes. */
static void prepare_trunc(Program *program, Node *node)
{
    Node **arg = node->args.item;
    if (node->args.n == 2 && arg[1]->type == TEXT) {
        prepare_date_trunc(program, node);
        return;
    }
    for (size_t i = 0; i < node->args.n; i++)
        arg[i] = convert(program, arg[i], i ? WHOLE : NUMBER);
}

/* clang-format off */
const Function NUMBER_FUNCTIONS[] = {
    {"+",           2, 2, {ANY},            NUMBER, evaluate_sum, '+', prepare_arithmetic},
    {"-",           2, 2, {ANY},            NUMBER, evaluate_sum, '-', prepare_arithmetic},
    {"*",           2, 2, {ANY},            NUMBER, evaluate_product, '*', prepare_arithmetic},
    {"/",           2, 2, {ANY},            FRACTION, evaluate_quotient, '/', prepare_arithmetic},
    {"div",         2, 2, {NUMBER, NUMBER}, NUMBER, .evaluate = evaluate_div},
    {"%",           2, 2, {NUMBER, NUMBER}, NUMBER, evaluate_remainder, .variant = false},
    {"pmod",        2, 2, {NUMBER, NUMBER}, NUMBER, evaluate_remainder, .variant = true},
    {"positive",    1, 1, {ANY},            NUMBER, evaluate_first, .prepare = prepare_sign},
    {"negative",    1, 1, {ANY},            NUMBER, evaluate_negative, false, prepare_sign},
    {"abs",         1, 1, {ANY},            NUMBER, evaluate_negative, true, prepare_sign},
    {"round",       1, 2, {NUMBER, WHOLE},  NUMBER, evaluate_rounded, .variant = ROUND_NEAREST},
    {"floor",       1, 2, {NUMBER, WHOLE},  NUMBER, evaluate_rounded, .variant = ROUND_DOWN},
    {"ceil",        1, 2, {NUMBER, WHOLE},  NUMBER, evaluate_rounded, .variant = ROUND_UP},
    {"trunc",       1, 2, {ANY},            NUMBER, evaluate_rounded, ROUND_TO_ZERO, prepare_trunc},
    {0},
};
/* clang-format on */
