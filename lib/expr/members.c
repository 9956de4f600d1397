/* Making arrays, maps and structs, and taking single members out of them. */
#include <stdlib.h>

#include "expr/nested.h"

/* Brings the arguments first, first + step and so on to one type. */
static const HiveType *unite_args(Program *program, Node *node, size_t first, size_t step)
{
    const HiveType *common = hive_type(HIVE_VOID);
    Node **arg = node->args.item;
    for (size_t i = first; i < node->args.n; i += step) {
        arg[i] = settle(program, arg[i]);
        common = hive_common_type(common, type_of(arg[i]));
        if (!common)
            refuse(program, arg[i]->source, "%.*s has another type than the values before it",
                   SHOW(arg[i]->source));
    }
    for (size_t i = first; i < node->args.n; i += step)
        if (type_of(arg[i]) != common)
            arg[i] = cast_node(program, arg[i]->source, arg[i], common);
    return common;
}

static void check_pairs(const Program *program, const Node *node)
{
    if (node->args.n % 2)
        refuse(program, node->source, "each key or name needs a value after it");
}

static bool evaluate_array(const Node *node, Frame *frame, Value *result)
{
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    for (size_t i = 0; i < node->args.n && text->n <= MAX_LINE; i++) {
        json_put_comma(text);
        put_arg_as_json(text, node, i, frame);
    }
    buf_putc(text, ']');
    return give_text(node, frame, result);
}

static void prepare_array(Program *program, Node *node)
{
    declare(node, hive_array(unite_args(program, node, 0, 1)));
}

static bool evaluate_map(const Node *node, Frame *frame, Value *result)
{
    Buf *text = empty_text(node, frame);
    buf_putc(text, '{');
    for (size_t i = 0; i < node->args.n && text->n <= MAX_LINE; i += 2) {
        if (!evaluate_arg(node, i, frame, result))
            continue;
        json_put_key_name(text, result->text);
        put_arg_as_json(text, node, i + 1, frame);
    }
    buf_putc(text, '}');
    json_drop_repeats(text);
    return give_text(node, frame, result);
}

static void prepare_map(Program *program, Node *node)
{
    check_pairs(program, node);
    const HiveType *key = unite_args(program, node, 0, 2);
    if (hive_is_nested(key))
        refuse(program, node->source, "the key of a map cannot be an array, a map or a struct");
    declare(node, hive_map(key, unite_args(program, node, 1, 2)));
    for (size_t i = 0; i < node->args.n; i += 2)
        node->args.item[i] = convert(program, node->args.item[i], TEXT);
}

static bool evaluate_struct(const Node *node, Frame *frame, Value *result)
{
    Buf *text = empty_text(node, frame);
    buf_putc(text, '{');
    for (size_t i = 0; i < node->args.n && text->n <= MAX_LINE; i++) {
        json_put_key_name(text, str(node->declared->members.item[i].name));
        put_arg_as_json(text, node, i, frame);
    }
    buf_putc(text, '}');
    return give_text(node, frame, result);
}

/* The variant is true if a name stands before each value. Only the values stay arguments. */
static void prepare_struct(Program *program, Node *node)
{
    HiveType *type = allocate_lasting(sizeof *type);
    type->kind = HIVE_STRUCT;
    if (node->variant)
        check_pairs(program, node);
    Node **arg = node->args.item;
    node->args.n /= node->variant ? 2 : 1;
    for (size_t i = 0; i < node->args.n; i++) {
        char *numbered = format("col%zu", i + 1);
        Str name = str(numbered);
        if (node->variant)
            name = constant_text(program, convert(program, arg[2 * i], TEXT), "a field's name");
        arg[i] = settle(program, arg[node->variant ? 2 * i + 1 : i]);
        hive_add_field(type, name, type_of(arg[i]));
        free(numbered);
    }
    declare(node, type);
}

/* ---- Members. */

enum { FROM_ZERO, FROM_ONE, BY_NAME };

static bool evaluate_member(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str whole = arg[0].text;
    if (node->args.item[1]->type != WHOLE)
        return give_json(node, frame, json_member(whole, arg[1].text, node->variant == BY_NAME),
                         result);
    int64_t index = arg[1].whole;
    if (node->variant == FROM_ONE)
        index += index < 0 ? (int64_t)json_count(whole) : -1;
    return give_json(node, frame, json_item(whole, index), result);
}

static const HiveType *field_type(Program *program, const HiveType *record, const Node *name)
{
    Str text = constant_text(program, name, "a field's name");
    Names known = {0};
    ARRAY_EACH (field, &record->members) {
        if (is_word(text, field->name))
            return field->type;
        names_add(&known, str(field->name));
    }
    refuse(program, name->source, "no field %.*s; there are: %s", SHOW(text),
           names_join(&known, ", "));
}

/* Of text that is cast, only the member that is wanted need be converted. */
static void declare_member(Program *program, Node *node, const HiveType *type)
{
    Node *json = uncast_json(node->args.item[0]);
    if (!json) {
        declare(node, type);
        return;
    }
    Node *member = allocate_lasting(sizeof *member);
    *member = *node;
    member->args.item[0] = json;
    member->type = FIELD;
    if (node->variant == BY_NAME)
        member->source = node->args.item[1]->source;
    replace_call(node, cast_node(program, member->source, member, type));
}

static void prepare_subscript(Program *program, Node *node)
{
    const HiveType *type = type_of(node->args.item[0]);
    Node **index = &node->args.item[1];
    if (type->kind == HIVE_STRUCT)
        refuse(program, node->source, "a struct's field is written as in name.field");
    if (type->kind == HIVE_MAP)
        *index = cast_node(program, (*index)->source, *index, type->members.item[0].type);
    bool by_number = type->kind == HIVE_VOID ? is_number((*index)->type) : type->kind == HIVE_ARRAY;
    *index = convert(program, *index, by_number ? WHOLE : TEXT);
    declare_member(program, node, item_type(node->args.item[0]));
}

static bool evaluate_field_of_each(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    for (JsonWalk walk = json_walk(arg[0].text); json_next(&walk);)
        json_put_item(text, json_member(walk.value, arg[1].text, true));
    buf_putc(text, ']');
    return give_text(node, frame, result);
}

static void prepare_field(Program *program, Node *node)
{
    const Node *whole = node->args.item[0], *name = node->args.item[1];
    const HiveType *type = type_of(whole);
    if (type->kind == HIVE_VOID) {
        declare(node, type);
    } else if (type->kind == HIVE_STRUCT) {
        declare_member(program, node, field_type(program, type, name));
    } else if (type->kind == HIVE_ARRAY && hive_item(type)->kind == HIVE_STRUCT) {
        declare(node, hive_array(field_type(program, hive_item(type), name)));
        node->evaluate = evaluate_field_of_each;
    } else {
        refuse(program, whole->source, "%.*s is no struct", SHOW(whole->source));
    }
}

/* clang-format off */
const Function MEMBER_FUNCTIONS[] = {
    {"array",        0, MANY, {ANY},          NESTED, evaluate_array, 0, prepare_array},
    {"map",          0, MANY, {ANY},          NESTED, evaluate_map, 0, prepare_map},
    {"struct",       1, MANY, {ANY},          NESTED, evaluate_struct, false, prepare_struct},
    {"named_struct", 2, MANY, {ANY},          NESTED, evaluate_struct, true, prepare_struct},
    {"[]",           2, 2,    {NESTED},       ANY,    evaluate_member, FROM_ZERO, prepare_subscript},
    {"element_at",   2, 2,    {NESTED},       ANY,    evaluate_member, FROM_ONE, prepare_subscript},
    {".",            2, 2,    {NESTED, TEXT}, ANY,    evaluate_member, BY_NAME, prepare_field},
    {0},
};
/* clang-format on */
