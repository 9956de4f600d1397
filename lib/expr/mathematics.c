/* Functions of reals, and of the bits of integers. A result that is not finite is NULL. */
#include <math.h>
#include <stdlib.h>
#include <sys/random.h>

#include "expr/casts.h"

static bool give_real(Value *result, double real)
{
    result->real = real;
    return isfinite(real);
}

static double to_degrees(double x)
{
    return x * (180 / M_PI);
}

static double to_radians(double x)
{
    return x * (M_PI / 180);
}

static double sign_of(double x)
{
    return ORDER(x, 0);
}

static double negated(double x)
{
    return -x;
}

/* clang-format off */
enum { SQRT, CBRT, EXP, LN, LOG2, LOG10, SIN, COS, TAN, ASIN, ACOS, ATAN, SINH, COSH, TANH,
       DEGREES, RADIANS, SIGN, ABS, NEGATIVE };
static double (*const OF_ONE[])(double) = {
       sqrt, cbrt, exp, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh,
       to_degrees, to_radians, sign_of, fabs, negated};
/* clang-format on */

static bool evaluate_of_one(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) &&
           give_real(result, OF_ONE[node->variant](result->real));
}

enum { POWER, LOGARITHM, ANGLE };

/* The variant is one of the above, or an operator's sign. */
static double of_two(int variant, double a, double b)
{
    switch (variant) {
    case POWER:
        return pow(a, b);
    case LOGARITHM:
        return a > 0 ? log(b) / log(a) : NAN;
    case ANGLE:
        return atan2(a, b);
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    default:
        return fmod(a, b);
    }
}

static bool evaluate_of_two(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    return evaluate_args(node, frame, arg) &&
           give_real(result, of_two(node->variant, arg[0].real, arg[1].real));
}

static void prepare_log(Program *program, Node *node)
{
    (void)program;
    if (node->args.n == 2)
        return;
    node->evaluate = evaluate_of_one;
    node->variant = LN;
}

/* The variant is true for pi, and false for e. */
static bool evaluate_famous(const Node *node, Frame *frame, Value *result)
{
    (void)frame;
    return give_real(result, node->variant ? M_PI : M_E);
}

static bool evaluate_rand(const Node *node, Frame *frame, Value *result)
{
    static _Thread_local unsigned short state[3];
    (void)node, (void)frame;
    if (!(state[0] | state[1] | state[2]) && getrandom(state, sizeof state, 0) < 0)
        die_errno("cannot get random numbers");
    return give_real(result, erand48(state));
}

/* ---- Exact numbers. */

/* Equal numbers get one spelling, which is Hive's. */
static bool evaluate_double(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Decimal shortest = decimal_trim(result->number), longer = shortest;
    result->number = !shortest.scale && decimal_rescale(&longer, 1) ? longer : shortest;
    return true;
}

static void prepare_double(Program *program, Node *node)
{
    Node **arg = node->args.item;
    declare(node, hive_type(HIVE_DOUBLE));
    arg[0] = cast_node(program, node->source, arg[0], node->declared);
    if (arg[0]->type == REAL)
        replace_call(node, arg[0]);
    else
        arg[0] = convert(program, arg[0], NUMBER);
}

/* A half goes to its even neighbour. */
static bool evaluate_bround(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {[1].whole = 0};
    if (!evaluate_args(node, frame, arg))
        return false;
    int places = (int)arg[1].whole;
    Decimal exact = decimal_trim(arg[0].number), nearest = exact;
    if (!decimal_round(&nearest, places, ROUND_NEAREST))
        return fault(frame, node, TOO_MANY_DIGITS, (Str){0});
    Units digits = exact.units;
    int last_place = exact.scale;
    for (; digits && digits % 10 == 0; digits /= 10)
        last_place--;
    bool is_half = last_place - 1 == places && digits % 5 == 0;
    result->number = nearest;
    if (is_half && digits / 10 % 2 == 0 && decimal_round(&exact, places, ROUND_TO_ZERO))
        result->number = exact;
    return true;
}

static bool evaluate_factorial(const Node *node, Frame *frame, Value *result)
{
    Value count;
    if (!evaluate_arg(node, 0, frame, &count) || count.whole < 0 || count.whole > 20)
        return false;
    int64_t product = 1;
    for (int64_t i = 2; i <= count.whole; i++)
        product *= i;
    return give_integer(result, product);
}

/* The arguments are the number, the ends of the range, and how many buckets it has. */
static bool evaluate_width_bucket(const Node *node, Frame *frame, Value *result)
{
    Value arg[4] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    double buckets = floor(arg[3].real), width = arg[2].real - arg[1].real;
    if (buckets < 1 || buckets > INT32_MAX || width == 0)
        return false;
    double bucket = floor(buckets * (arg[0].real - arg[1].real) / width) + 1;
    return give_integer(result, (int64_t)fmin(fmax(bucket, 0), buckets + 1));
}

enum { SHIFT_UNSIGNED };

static bool evaluate_bits(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    uint64_t a = (uint64_t)arg[0].number.units, b = (uint64_t)arg[1].number.units;
    switch (node->variant) {
    case '&':
        return give_integer(result, (int64_t)(a & b));
    case '|':
        return give_integer(result, (int64_t)(a | b));
    case '^':
        return give_integer(result, (int64_t)(a ^ b));
    case '~':
        return give_integer(result, (int64_t)~a);
    case '<':
        return give_integer(result, (int64_t)(a << b % 64));
    case '>':
        return give_integer(result, (int64_t)a >> b % 64);
    default:
        return give_integer(result, (int64_t)(a >> b % 64));
    }
}

static void prepare_bits(Program *program, Node *node)
{
    ARRAY_EACH (arg, &node->args)
        *arg = cast_node(program, (*arg)->source, *arg, hive_type(HIVE_BIGINT));
}

/* clang-format off */
const Function REAL_OPERATORS[] = {
    {"+",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = '+'},
    {"-",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = '-'},
    {"*",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = '*'},
    {"/",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = '/'},
    {"%",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = '%'},
    {"abs",      1, 1, {REAL},       REAL, evaluate_of_one, .variant = ABS},
    {"negative", 1, 1, {REAL},       REAL, evaluate_of_one, .variant = NEGATIVE},
    {"positive", 1, 1, {REAL},       REAL, .evaluate = evaluate_first},
    {0},
};

const Function MATH_FUNCTIONS[] = {
    {"sqrt",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = SQRT},
    {"cbrt",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = CBRT},
    {"exp",          1, 1, {REAL},       REAL, evaluate_of_one, .variant = EXP},
    {"ln",           1, 1, {REAL},       REAL, evaluate_of_one, .variant = LN},
    {"log2",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = LOG2},
    {"log10",        1, 1, {REAL},       REAL, evaluate_of_one, .variant = LOG10},
    {"sin",          1, 1, {REAL},       REAL, evaluate_of_one, .variant = SIN},
    {"cos",          1, 1, {REAL},       REAL, evaluate_of_one, .variant = COS},
    {"tan",          1, 1, {REAL},       REAL, evaluate_of_one, .variant = TAN},
    {"asin",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = ASIN},
    {"acos",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = ACOS},
    {"atan",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = ATAN},
    {"sinh",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = SINH},
    {"cosh",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = COSH},
    {"tanh",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = TANH},
    {"degrees",      1, 1, {REAL},       REAL, evaluate_of_one, .variant = DEGREES},
    {"radians",      1, 1, {REAL},       REAL, evaluate_of_one, .variant = RADIANS},
    {"sign",         1, 1, {REAL},       REAL, evaluate_of_one, .variant = SIGN},
    {"pow",          2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = POWER},
    {"atan2",        2, 2, {REAL, REAL}, REAL, evaluate_of_two, .variant = ANGLE},
    {"log",          1, 2, {REAL, REAL}, REAL, evaluate_of_two, LOGARITHM, prepare_log},
    {"pi",           0, 0, {ANY},        REAL, evaluate_famous, .variant = true},
    {"e",            0, 0, {ANY},        REAL, evaluate_famous, .variant = false},
    {"rand",         0, 1, {NUMBER},     REAL, evaluate_rand, .prepare = prepare_varying},
    {"double",       1, 1, {ANY},              NUMBER, evaluate_double, .prepare = prepare_double},
    {"bround",       1, 2, {NUMBER, WHOLE},    NUMBER, .evaluate = evaluate_bround},
    {"factorial",    1, 1, {WHOLE},            NUMBER, .evaluate = evaluate_factorial},
    {"width_bucket", 4, 4, {REAL, REAL, REAL}, NUMBER, .evaluate = evaluate_width_bucket},
    {"&",                  2, 2, {ANY}, NUMBER, evaluate_bits, '&', prepare_bits},
    {"|",                  2, 2, {ANY}, NUMBER, evaluate_bits, '|', prepare_bits},
    {"^",                  2, 2, {ANY}, NUMBER, evaluate_bits, '^', prepare_bits},
    {"~",                  1, 1, {ANY}, NUMBER, evaluate_bits, '~', prepare_bits},
    {"shiftleft",          2, 2, {ANY}, NUMBER, evaluate_bits, '<', prepare_bits},
    {"shiftright",         2, 2, {ANY}, NUMBER, evaluate_bits, '>', prepare_bits},
    {"shiftrightunsigned", 2, 2, {ANY}, NUMBER, evaluate_bits, SHIFT_UNSIGNED, prepare_bits},
    {0},
};
/* clang-format on */
