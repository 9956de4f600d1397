/* Conditions, comparisons, and the functions that choose among their arguments. */
#include <stdlib.h>

#include "expr/columns.h"
#include "expr/functions.h"

/* The variant is the truth that settles the matter: false for AND, true for OR. */
bool evaluate_junction(const Node *node, Frame *frame, Value *result)
{
    bool known = true, settles = node->variant;
    for (size_t i = 0; i < node->args.n; i++) {
        if (!evaluate_arg(node, i, frame, result))
            known = false;
        else if (result->truth == settles)
            return true;
    }
    result->truth = !settles;
    return known;
}

static bool evaluate_not(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    result->truth = !result->truth;
    return true;
}

/* The variant is true for the opposite. */
static bool evaluate_is_null(const Node *node, Frame *frame, Value *result)
{
    result->truth = evaluate_arg(node, 0, frame, result) == node->variant;
    return true;
}

/* ---- Comparisons. */

static void convert_sides(Program *program, Node *node, bool ordered)
{
    node->compared = comparison_type(program, &node->args, ordered);
    ARRAY_EACH (side, &node->args)
        *side = convert(program, *side, node->compared);
}

static void prepare_equality(Program *program, Node *node)
{
    convert_sides(program, node, false);
}

static void prepare_order(Program *program, Node *node)
{
    convert_sides(program, node, true);
}

bool evaluate_comparison(const Node *node, Frame *frame, Value *result)
{
    Value left, right;
    if (!evaluate_arg(node, 0, frame, &left) || !evaluate_arg(node, 1, frame, &right))
        return false;
    int order = compare_values(node->compared, &left, &right);
    result->truth = node->variant & (LESS << ((order >= 0) + (order > 0)));
    return true;
}

static bool evaluate_null_safe_equal(const Node *node, Frame *frame, Value *result)
{
    Value left, right;
    bool has_left = evaluate_arg(node, 0, frame, &left);
    bool has_right = evaluate_arg(node, 1, frame, &right);
    result->truth = has_left == has_right;
    if (has_left && has_right)
        result->truth = compare_values(node->compared, &left, &right) == 0;
    return true;
}

bool evaluate_between(const Node *node, Frame *frame, Value *result)
{
    Value value, low, high;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    bool has_low = evaluate_arg(node, 1, frame, &low);
    bool has_high = evaluate_arg(node, 2, frame, &high);
    result->truth = !(has_low && compare_values(node->compared, &value, &low) < 0) &&
                    !(has_high && compare_values(node->compared, &value, &high) > 0);
    return !result->truth || (has_low && has_high);
}

static bool evaluate_in(const Node *node, Frame *frame, Value *result)
{
    Value value, item;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    bool known = true;
    result->truth = false;
    for (size_t i = 1; i < node->args.n && !result->truth; i++) {
        if (evaluate_arg(node, i, frame, &item))
            result->truth = compare_values(node->compared, &value, &item) == 0;
        else
            known = false;
    }
    return result->truth || known;
}

bool evaluate_in_sorted(const Node *node, Frame *frame, Value *result)
{
    Value value;
    if (!evaluate_arg(node, 0, frame, &value))
        return false;
    int order = 1;
    for (size_t low = 1, high = node->args.n; low < high && order;) {
        size_t middle = (low + high) / 2;
        order = compare_values(node->compared, &value, &node->args.item[middle]->constant);
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    result->truth = order == 0;
    return true;
}

static int compare_constants(const void *a, const void *b, void *type)
{
    const Node *const *left = a, *const *right = b;
    return compare_values(*(Type *)type, &(*left)->constant, &(*right)->constant);
}

static void prepare_in(Program *program, Node *node)
{
    prepare_equality(program, node);
    for (size_t i = 1; i < node->args.n; i++)
        if (!is_constant(node->args.item[i]))
            return;
    qsort_r(node->args.item + 1, node->args.n - 1, sizeof(Node *), compare_constants,
            &node->compared);
    node->evaluate = evaluate_in_sorted;
}

/* The variant is the sign of the order by which a value wins. */
static bool evaluate_extreme(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    for (size_t i = 1; i < node->args.n; i++) {
        Value rival;
        if (!evaluate_arg(node, i, frame, &rival))
            return false;
        int order = compare_values(node->compared, &rival, result);
        if (ORDER(order, 0) == node->variant)
            *result = rival;
    }
    return true;
}

static void prepare_extreme(Program *program, Node *node)
{
    prepare_order(program, node);
    node->type = node->compared;
}

/* Text is compared as the other side asks, but handed on as it came. */
static bool evaluate_nullif(const Node *node, Frame *frame, Value *result)
{
    Value other;
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    if (!evaluate_arg(node, 1, frame, &other))
        return true;
    Value own = *result;
    bool needs_reading = is_text(node->type) && node->compared != TEXT;
    if (needs_reading && !read_text(node->args.item[0], frame, node->compared, &own))
        return false;
    return compare_values(node->compared, &own, &other) != 0;
}

static void prepare_nullif(Program *program, Node *node)
{
    Node **side = node->args.item;
    Type compared = comparison_type(program, &node->args, false);
    bool stays_text = is_text(side[0]->type) && compared != TRUTH;
    node->compared = compared;
    node->type = stays_text ? side[0]->type : compared;
    side[0] = convert(program, side[0], stays_text ? TEXT : compared);
    side[1] = convert(program, side[1], compared);
}

/* ---- Choices. Only the outcome that is chosen is evaluated. */

static bool evaluate_coalesce(const Node *node, Frame *frame, Value *result)
{
    for (size_t i = 0; i < node->args.n; i++)
        if (evaluate_arg(node, i, frame, result))
            return true;
    return false;
}

static bool is_any_arg(const Node *node, size_t arg)
{
    (void)node, (void)arg;
    return true;
}

static void prepare_coalesce(Program *program, Node *node)
{
    (void)program;
    node->is_outcome = is_any_arg;
    node->type = outcome_type(node);
}

/* The arguments are pairs of WHEN and THEN, and the ELSE. */
static bool evaluate_case(const Node *node, Frame *frame, Value *result)
{
    size_t last = node->args.n - 1;
    for (size_t i = 0; i < last; i += 2)
        if (evaluate_arg(node, i, frame, result) && result->truth)
            return evaluate_arg(node, i + 1, frame, result);
    return evaluate_arg(node, last, frame, result);
}

/* Here a subject stands before the pairs. */
static bool evaluate_case_of(const Node *node, Frame *frame, Value *result)
{
    Value subject, when;
    size_t last = node->args.n - 1;
    bool known = evaluate_arg(node, 0, frame, &subject);
    for (size_t i = 1; known && i < last; i += 2)
        if (evaluate_arg(node, i, frame, &when) &&
            compare_values(node->compared, &subject, &when) == 0)
            return evaluate_arg(node, i + 1, frame, result);
    return evaluate_arg(node, last, frame, result);
}

static bool is_then_or_else(const Node *node, size_t arg)
{
    size_t from_end = node->args.n - 1 - arg;
    return arg > 0 && (from_end == 0 || from_end % 2 == 1);
}

static void convert_whens(Program *program, Node *node, Type type)
{
    for (size_t i = 0; i < node->args.n; i++)
        if (!is_then_or_else(node, i))
            node->args.item[i] = convert(program, node->args.item[i], type);
    node->is_outcome = is_then_or_else;
    node->type = outcome_type(node);
}

static void prepare_case(Program *program, Node *node)
{
    convert_whens(program, node, TRUTH);
}

static void prepare_nvl2(Program *program, Node *node)
{
    Node **tested = node->args.item;
    *tested = call_on(program, "isnotnull", (*tested)->source, *tested);
    prepare_case(program, node);
}

static void prepare_case_of(Program *program, Node *node)
{
    NodeList sides = {0};
    for (size_t i = 0; i < node->args.n; i++)
        if (!is_then_or_else(node, i))
            *ARRAY_PUSH(&sides) = node->args.item[i];
    node->compared = comparison_type(program, &sides, false);
    ARRAY_FREE(&sides);
    convert_whens(program, node, node->compared);
}

/* Forgets a fault that arises in its argument. */
static bool evaluate_try(const Node *node, Frame *frame, Value *result)
{
    if (frame->culprit)
        return false;
    Lapses *lapses = frame->lapses;
    frame->lapses = NULL;
    bool known = evaluate_arg(node, 0, frame, result) && !frame->culprit;
    frame->lapses = lapses;
    frame->culprit = NULL;
    return known;
}

static void prepare_try(Program *program, Node *node)
{
    (void)program;
    node->type = node->args.item[0]->type;
}

/* clang-format off */
const Function LOGIC_FUNCTIONS[] = {
    {"and",      2, MANY, {TRUTH, TRUTH, TRUTH}, TRUTH, evaluate_junction, .variant = false},
    {"or",       2, MANY, {TRUTH, TRUTH, TRUTH}, TRUTH, evaluate_junction, .variant = true},
    {"not",      1, 1,    {TRUTH}, TRUTH, .evaluate = evaluate_not},
    {"isnull",   1, 1,    {TEXT},  TRUTH, .evaluate = evaluate_is_null},
    {"isnotnull", 1, 1,   {TEXT},  TRUTH, evaluate_is_null, .variant = true},
    {"=",        2, 2,    {ANY},   TRUTH, evaluate_comparison, SAME, prepare_equality},
    {"!=",       2, 2,    {ANY},   TRUTH, evaluate_comparison, LESS | MORE, prepare_equality},
    {"<",        2, 2,    {ANY},   TRUTH, evaluate_comparison, LESS, prepare_order},
    {"<=",       2, 2,    {ANY},   TRUTH, evaluate_comparison, LESS | SAME, prepare_order},
    {">",        2, 2,    {ANY},   TRUTH, evaluate_comparison, MORE, prepare_order},
    {">=",       2, 2,    {ANY},   TRUTH, evaluate_comparison, MORE | SAME, prepare_order},
    {"<=>",      2, 2,    {ANY},   TRUTH, evaluate_null_safe_equal, .prepare = prepare_equality},
    {"between",  3, 3,    {ANY},   TRUTH, evaluate_between, .prepare = prepare_order},
    {"in",       2, MANY, {ANY},   TRUTH, evaluate_in, .prepare = prepare_in},
    {"least",    2, MANY, {ANY},   ANY,   evaluate_extreme, -1, prepare_extreme},
    {"greatest", 2, MANY, {ANY},   ANY,   evaluate_extreme, 1, prepare_extreme},
    {"nullif",   2, 2,    {ANY},   ANY,   evaluate_nullif, .prepare = prepare_nullif},
    {"coalesce", 1, MANY, {ANY},   ANY,   evaluate_coalesce, .prepare = prepare_coalesce},
    {"nvl",      2, 2,    {ANY},   ANY,   evaluate_coalesce, .prepare = prepare_coalesce},
    {"nvl2",     3, 3,    {ANY},   ANY,   evaluate_case, .prepare = prepare_nvl2},
    {"if",       3, 3,    {ANY},   ANY,   evaluate_case, .prepare = prepare_case},
    {"case",     3, MANY, {ANY},   ANY,   evaluate_case, .prepare = prepare_case},
    {"case of",  4, MANY, {ANY},   ANY,   evaluate_case_of, .prepare = prepare_case_of},
    {"or null",  1, 1,    {ANY},   ANY,   evaluate_try, .prepare = prepare_try},
    {0},
};
/* clang-format on */
