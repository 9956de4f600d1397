/* Functions of whole arrays and maps. */
#include <stdlib.h>

#include "expr/nested.h"

static void need(const Program *program, const Node *arg, HiveKind kind)
{
    HiveKind own = type_of(arg)->kind;
    if (own != kind && own != HIVE_VOID)
        refuse(program, arg->source, "%.*s is no %s", SHOW(arg->source), HIVE_KIND_NAMES[kind]);
}

static Buf *open_array(const Node *node, Frame *frame)
{
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    return text;
}

static bool give_array(const Node *node, Frame *frame, Value *result)
{
    buf_putc(&frame->texts[node->slot], ']');
    return give_text(node, frame, result);
}

/* For a function that gives an array like its first argument. */
static void prepare_array(Program *program, Node *node)
{
    need(program, node->args.item[0], HIVE_ARRAY);
    declare(node, hive_array(item_type(node->args.item[0])));
}

static bool evaluate_size(const Node *node, Frame *frame, Value *result)
{
    bool known = evaluate_arg(node, 0, frame, result);
    return give_integer(result, known ? (int64_t)json_count(result->text) : -1);
}

/* ---- Searching. */

/* The second argument becomes an array of one item, so that it is JSON too. */
static void prepare_search(Program *program, Node *node)
{
    Node **arg = node->args.item;
    need(program, arg[0], HIVE_ARRAY);
    const HiveType *item = item_type(arg[0]);
    if (item->kind != HIVE_VOID && !(hive_is_number(item) && is_number(arg[1]->type)))
        arg[1] = cast_node(program, arg[1]->source, arg[1], item);
    arg[1] = call_on(program, "array", arg[1]->source, arg[1]);
    if (node->type == NESTED)
        prepare_array(program, node);
}

/* From 1, or 0. */
static int64_t position_in(Str array, Str value)
{
    int64_t position = 1;
    for (JsonWalk walk = json_walk(array); json_next(&walk); position++)
        if (json_compare(walk.value, value) == 0)
            return position;
    return 0;
}

static bool evaluate_position(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str sought = json_item(arg[1].text, 0);
    int64_t position = position_in(arg[0].text, sought);
    if (node->type == TRUTH)
        result->truth = position;
    else
        give_integer(result, position);
    return !json_is_null(sought);
}

/* The variant is the sign of the order by which an item wins. */
static bool evaluate_extreme(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str best = JSON_NULL_VALUE;
    for (JsonWalk walk = json_walk(result->text); json_next(&walk);)
        if (json_is_null(best) ||
            (!json_is_null(walk.value) && json_compare(walk.value, best) * node->variant > 0))
            best = walk.value;
    return give_json(node, frame, best, result);
}

static void prepare_extreme(Program *program, Node *node)
{
    need(program, node->args.item[0], HIVE_ARRAY);
    declare(node, item_type(node->args.item[0]));
}

/* ---- Arrays from arrays. */

static int compare_items(const void *a, const void *b)
{
    return json_compare(*(const Str *)a, *(const Str *)b);
}

/* The variant is true for sort_array, and false for reverse. */
static bool evaluate_reordered(const Node *node, Frame *frame, Value *result)
{
    JsonItems *items = THREAD_OWN(JsonItems);
    Value arg[2] = {[1].truth = node->variant};
    if (!evaluate_args(node, frame, arg))
        return false;
    items->n = 0;
    for (JsonWalk walk = json_walk(arg[0].text); json_next(&walk);)
        *ARRAY_PUSH(items) = walk.value;
    if (node->variant && items->n)
        qsort(items->item, items->n, sizeof(Str), compare_items);
    Buf *text = open_array(node, frame);
    for (size_t i = 0; i < items->n; i++)
        json_put_item(text, items->item[arg[1].truth ? i : items->n - 1 - i]);
    return give_array(node, frame, result);
}

static bool evaluate_joined(const Node *node, Frame *frame, Value *result)
{
    Buf *text = open_array(node, frame);
    for (size_t i = 0; i < node->args.n && text->n <= MAX_LINE; i++) {
        if (!evaluate_arg(node, i, frame, result))
            return false;
        for (JsonWalk walk = json_walk(result->text); json_next(&walk);)
            json_put_item(text, walk.value);
    }
    return give_array(node, frame, result);
}

static bool evaluate_slice(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    int64_t start = arg[1].whole, place = 0;
    start += start < 0 ? (int64_t)json_count(arg[0].text) : -1;
    Buf *text = open_array(node, frame);
    for (JsonWalk walk = json_walk(arg[0].text); start >= 0 && json_next(&walk); place++)
        if (place >= start && place < start + arg[2].whole)
            json_put_item(text, walk.value);
    return give_array(node, frame, result);
}

enum { UNION, INTERSECT, EXCEPT, REMOVE };

static bool evaluate_set(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {[1].text = STR("[]")};
    if (!evaluate_args(node, frame, arg))
        return false;
    int way = node->variant;
    if (way == REMOVE && json_is_null(json_item(arg[1].text, 0)))
        return false;
    Buf *text = open_array(node, frame);
    for (JsonWalk walk = json_walk(arg[0].text); json_next(&walk);)
        if (way == UNION || (position_in(arg[1].text, walk.value) > 0) == (way == INTERSECT))
            json_put_item(text, walk.value);
    for (JsonWalk walk = json_walk(arg[1].text); way == UNION && json_next(&walk);)
        json_put_item(text, walk.value);
    buf_putc(text, ']');
    if (way != REMOVE)
        json_drop_repeats(text);
    return give_text(node, frame, result);
}

static void prepare_arrays(Program *program, Node *node)
{
    const HiveType *item = hive_type(HIVE_VOID);
    ARRAY_EACH (arg, &node->args) {
        need(program, *arg, HIVE_ARRAY);
        item = hive_common_type(item, item_type(*arg));
        if (!item)
            refuse(program, node->source, "the arrays have items of different types");
    }
    declare(node, hive_array(item));
    ARRAY_EACH (each, &node->args)
        *each = cast_node(program, (*each)->source, *each, node->declared);
}

static bool evaluate_sequence(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    int64_t first = arg[0].whole, last = arg[1].whole;
    int64_t step = node->args.n == 3 ? arg[2].whole : first <= last ? 1 : -1;
    if (GREATER(llabs(first), llabs(last)) == INT32_MAX)
        return past_limit(frame, node, "is past the limit of 32 bits", (Str){0});
    if (step == 0 || (last - first) * step < 0)
        return fault(frame, node, "never reaches its end", (Str){0});
    Buf *text = open_array(node, frame);
    for (int64_t i = 0; i <= (last - first) / step && text->n <= MAX_LINE; i++)
        buf_printf(text, i ? ",%jd" : "%jd", (intmax_t)(first + i * step));
    return give_array(node, frame, result);
}

static void prepare_sequence(Program *program, Node *node)
{
    (void)program;
    declare(node, hive_array(hive_type(HIVE_INT)));
}

/* ---- Maps. The variant is true for the keys. */

static bool evaluate_map_side(const Node *node, Frame *frame, Value *result)
{
    Buf *key = THREAD_OWN(Buf);
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = open_array(node, frame);
    for (JsonWalk walk = json_walk(result->text); walk.in_object && json_next(&walk);) {
        json_put_comma(text);
        if (node->variant)
            put_text_as(text, json_unquoted(walk.key, key), hive_item(node->declared), node, frame);
        else
            buf_put(text, walk.value);
    }
    return give_array(node, frame, result);
}

static void prepare_map_side(Program *program, Node *node)
{
    const Node *map = node->args.item[0];
    need(program, map, HIVE_MAP);
    declare(node, hive_array(node->variant ? key_type(map) : item_type(map)));
}

/* ---- Text from arrays. */

/* The arguments are the separator, and then texts and arrays. NULLs are left out. */
static bool evaluate_concat_ws(const Node *node, Frame *frame, Value *result)
{
    Buf *item = THREAD_OWN(Buf);
    Value separator;
    if (!evaluate_arg(node, 0, frame, &separator))
        return false;
    Buf *text = empty_text(node, frame);
    Str before = STR("");
    for (size_t i = 1; i < node->args.n && text->n <= MAX_LINE; i++) {
        if (!evaluate_arg(node, i, frame, result))
            continue;
        if (node->args.item[i]->type != NESTED) {
            buf_put(text, before);
            buf_put(text, result->text);
            before = separator.text;
            continue;
        }
        for (JsonWalk walk = json_walk(result->text); text->n <= MAX_LINE && json_next(&walk);) {
            if (json_is_null(walk.value))
                continue;
            buf_put(text, before);
            buf_put(text, json_unquoted(walk.value, item));
            before = separator.text;
        }
    }
    return give_text(node, frame, result);
}

static void prepare_concat_ws(Program *program, Node *node)
{
    for (size_t i = 1; i < node->args.n; i++) {
        Node **arg = &node->args.item[i];
        *arg = convert(program, *arg, (*arg)->type == NESTED ? NESTED : TEXT);
    }
}

static bool evaluate_array_join(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 1, frame, result) && evaluate_concat_ws(node, frame, result);
}

static void prepare_array_join(Program *program, Node *node)
{
    Node **arg = node->args.item, *array = arg[0];
    need(program, array, HIVE_ARRAY);
    arg[0] = arg[1];
    arg[1] = array;
}

/* clang-format off */
const Function ARRAY_OPERATORS[] = {
    {"reverse", 1, 1,    {NESTED},                 NESTED, evaluate_reordered, false, prepare_array},
    {"concat",  1, MANY, {NESTED, NESTED, NESTED}, NESTED, evaluate_joined, 0, prepare_arrays},
    {0},
};

const Function COLLECTION_FUNCTIONS[] = {
    {"size",            1, 1,    {NESTED},               NUMBER, .evaluate = evaluate_size},
    {"array_contains",  2, 2,    {NESTED},               TRUTH,  evaluate_position, 0, prepare_search},
    {"array_position",  2, 2,    {NESTED},               NUMBER, evaluate_position, 0, prepare_search},
    {"array_min",       1, 1,    {NESTED},               ANY,    evaluate_extreme, -1, prepare_extreme},
    {"array_max",       1, 1,    {NESTED},               ANY,    evaluate_extreme, 1, prepare_extreme},
    {"sort_array",      1, 2,    {NESTED, TRUTH},        NESTED, evaluate_reordered, true, prepare_array},
    {"slice",           3, 3,    {NESTED, WHOLE, WHOLE}, NESTED, evaluate_slice, 0, prepare_array},
    {"array_distinct",  1, 1,    {NESTED},               NESTED, evaluate_set, UNION, prepare_array},
    {"array_union",     2, 2,    {NESTED, NESTED},       NESTED, evaluate_set, UNION, prepare_arrays},
    {"array_intersect", 2, 2,    {NESTED, NESTED},       NESTED, evaluate_set, INTERSECT, prepare_arrays},
    {"array_except",    2, 2,    {NESTED, NESTED},       NESTED, evaluate_set, EXCEPT, prepare_arrays},
    {"array_remove",    2, 2,    {NESTED},               NESTED, evaluate_set, REMOVE, prepare_search},
    {"sequence",        2, 3,    {WHOLE, WHOLE, WHOLE},  NESTED, evaluate_sequence, 0, prepare_sequence},
    {"map_keys",        1, 1,    {NESTED},               NESTED, evaluate_map_side, true, prepare_map_side},
    {"map_values",      1, 1,    {NESTED},               NESTED, evaluate_map_side, false, prepare_map_side},
    {"concat_ws",       2, MANY, {TEXT},                 TEXT,   evaluate_concat_ws, 0, prepare_concat_ws},
    {"array_join",      2, 2,    {NESTED, TEXT},         TEXT,   evaluate_array_join, 0, prepare_array_join},
    {0},
};
/* clang-format on */
