#include "expr/nested.h"

static void put_value(Buf *out, Type type, const Value *value)
{
    if (is_text(type)) {
        json_put_string(out, value->text);
        return;
    }
    bool quoted = type == DATE || type == TIME;
    buf_put(out, quoted ? STR("\"") : STR(""));
    put_as_text(out, type, value);
    buf_put(out, quoted ? STR("\"") : STR(""));
}

void put_arg_as_json(Buf *out, const Node *node, size_t arg, Frame *frame)
{
    Value value;
    if (evaluate_arg(node, arg, frame, &value))
        put_value(out, node->args.item[arg]->type, &value);
    else
        buf_put(out, JSON_NULL_VALUE);
}

bool give_json(const Node *node, Frame *frame, Str value, Value *result)
{
    if (json_is_null(value))
        return false;
    result->text = json_unquoted(value, &frame->texts[node->slot]);
    return is_text(node->type) || node->type == NESTED ||
           read_text(node, frame, node->type, result);
}

static bool read_as(Value *value, const HiveType *type, const Node *culprit, Frame *frame)
{
    Str text = value->text;
    Type as = evaluated_as(type);
    if (is_text(as))
        return true;
    if (!read_text(culprit, frame, as, value))
        return false;
    return as != NUMBER || !fit_number(&value->number, type) ||
           fault(frame, culprit, "holds a number too large for its type", text);
}

void put_text_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame)
{
    Value value = {.text = text};
    if (read_as(&value, type, culprit, frame))
        put_value(out, evaluated_as(type), &value);
    else
        buf_put(out, JSON_NULL_VALUE);
}

bool put_key_as(Buf *out, Str text, const HiveType *type, const Node *culprit, Frame *frame)
{
    Value value = {.text = text};
    Type as = evaluated_as(type);
    if (!read_as(&value, type, culprit, frame))
        return false;
    json_put_comma(out);
    if (is_text(as)) {
        json_put_string(out, text);
    } else {
        buf_putc(out, '"');
        put_as_text(out, as, &value);
        buf_putc(out, '"');
    }
    buf_putc(out, ':');
    return true;
}

/* A value of one type, which may be void, on its way to another. */
typedef struct {
    Buf *out;
    const Node *culprit;
    Frame *frame;
} Recast;

static void recast(const Recast *job, Str value, const HiveType *from, const HiveType *to);

static const HiveType *member_type(const HiveType *type, size_t i)
{
    return i < type->members.n ? type->members.item[i].type : hive_type(HIVE_VOID);
}

const HiveType *item_type(const Node *node)
{
    const HiveType *type = type_of(node);
    return member_type(type, type->kind == HIVE_MAP);
}

const HiveType *key_type(const Node *map)
{
    const HiveType *type = type_of(map);
    return type->kind == HIVE_MAP ? member_type(type, 0) : hive_type(HIVE_STRING);
}

/* A struct's fields are taken by position, and those of mere JSON by name. */
static void recast_struct(const Recast *job, Str value, const HiveType *from, const HiveType *to)
{
    JsonWalk walk = json_walk(value);
    for (size_t i = 0; i < to->members.n; i++) {
        const HiveMember *field = &to->members.item[i];
        json_put_key_name(job->out, str(field->name));
        bool by_position = from->kind == HIVE_STRUCT && json_next(&walk);
        recast(job, by_position ? walk.value : json_member(value, str(field->name), true),
               member_type(from, i), field->type);
    }
}

static void recast_items(const Recast *job, Str value, const HiveType *from, const HiveType *to)
{
    Buf *key = THREAD_OWN(Buf);
    for (JsonWalk walk = json_walk(value); json_next(&walk);) {
        if (!walk.in_object)
            json_put_comma(job->out);
        else if (!put_key_as(job->out, json_unquoted(walk.key, key), member_type(to, 0),
                             job->culprit, job->frame))
            continue;
        recast(job, walk.value, member_type(from, walk.in_object), hive_item(to));
    }
}

static void recast(const Recast *job, Str value, const HiveType *from, const HiveType *to)
{
    Buf *text = THREAD_OWN(Buf);
    bool stays_string = json_is_string(value) && to->kind == HIVE_STRING;
    if (json_is_null(value) || to->kind == HIVE_VOID || stays_string) {
        json_put_compact(job->out, value);
    } else if (!hive_is_nested(to) && json_is_nested(value)) {
        text->n = 0;
        json_put_compact(text, value);
        put_text_as(job->out, buf_str(text), to, job->culprit, job->frame);
    } else if (!hive_is_nested(to)) {
        put_text_as(job->out, json_unquoted(value, text), to, job->culprit, job->frame);
    } else if (to->kind == HIVE_ARRAY ? json_is_array(value) : json_is_object(value)) {
        buf_putc(job->out, value.s[0]);
        (to->kind == HIVE_STRUCT ? recast_struct : recast_items)(job, value, from, to);
        buf_putc(job->out, value.s[value.n - 1]);
    } else {
        fault(job->frame, job->culprit, "is JSON of another shape than its type", value);
        buf_put(job->out, JSON_NULL_VALUE);
    }
}

static bool evaluate_recast(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    const Node *arg = node->args.item[0];
    Recast job = {empty_text(node, frame), origin_of(arg), frame};
    recast(&job, result->text, type_of(arg), node->declared);
    return give_text(node, frame, result) && !json_is_null(result->text);
}

Node *cast_to_nested(Program *program, Str source, Node *node, const HiveType *type)
{
    node = convert(program, node, NESTED);
    const HiveType *from = type_of(node);
    if (from->kind != HIVE_VOID && (from->kind != type->kind || from->members.n != type->members.n))
        refuse(program, source, "%.*s has another shape than the type", SHOW(node->source));
    Node *cast = node_over(program, source, node, NESTED, evaluate_recast);
    declare(cast, type);
    return fold(program, cast);
}

Node *uncast_json(const Node *node)
{
    if (node->evaluate != evaluate_recast || type_of(node->args.item[0])->kind != HIVE_VOID)
        return NULL;
    return node->args.item[0];
}
