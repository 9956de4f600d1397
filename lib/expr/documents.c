/* Values that are read from JSON or from Hive's delimited text, and JSON that is written. */
#include "expr/nested.h"
#include "expr/parser.h"

/* ---- Paths, as get_json_object has them: $.a[0], $['a'], $.a[*].b */

typedef struct {
    enum { BY_KEY, BY_INDEX, EVERY } kind;
    Str key;
    uint64_t index;
} Turn;

static bool take_bracket(Str *path, Turn *turn)
{
    Str inside;
    if (str_starts(*path, STR("'")) || str_starts(*path, STR("\""))) {
        char quote = *path->s;
        *path = str_after(*path, 1);
        str_cut(path, quote, &turn->key);
        return str_cut(path, ']', &inside) && path->s && !inside.n;
    }
    str_cut(path, ']', &inside);
    turn->kind = str_equal(inside, STR("*")) ? EVERY : BY_INDEX;
    return path->s && (turn->kind == EVERY || whole_parse(inside, &turn->index));
}

static bool take_turn(Str *path, Turn *turn)
{
    *turn = (Turn){.kind = BY_KEY};
    bool dotted = *path->s == '.';
    *path = str_after(*path, dotted);
    if (str_starts(*path, STR("["))) {
        *path = str_after(*path, 1);
        return take_bracket(path, turn);
    }
    turn->key.s = path->s;
    while (turn->key.n < path->n && !str_has(STR(".["), path->s[turn->key.n]))
        turn->key.n++;
    *path = str_after(*path, turn->key.n);
    return dotted && turn->key.n;
}

#define NOT_A_PATH "is not a path such as $.items[0].id"

typedef ARRAY(Turn) Path;

static bool read_path(Str text, Path *path)
{
    path->n = 0;
    if (!str_starts(text, STR("$")))
        return false;
    for (text = str_after(text, 1); text.n;)
        if (!take_turn(&text, ARRAY_PUSH(path)))
            return false;
    return true;
}

/* As in Hive, a key that meets an array is sought in each of its items. */
static void follow(const Path *path, size_t done, Str value, JsonItems *found)
{
    if (json_is_null(value))
        return;
    if (done == path->n) {
        *ARRAY_PUSH(found) = value;
        return;
    }
    const Turn *turn = &path->item[done];
    if (turn->kind == BY_INDEX)
        follow(path, done + 1, json_item(value, (int64_t)turn->index), found);
    else if (json_is_array(value))
        for (JsonWalk walk = json_walk(value); json_next(&walk);)
            follow(path, done + (turn->kind == EVERY), walk.value, found);
    else if (turn->kind == BY_KEY)
        follow(path, done + 1, json_member(value, turn->key, false), found);
}

enum { MOST_LEADING = 8 };

/* A constant path. The parser finds its leading keys while it checks a document. */
typedef struct {
    Path path;
    JsonPaths leading;
    size_t slots[MOST_LEADING], n; /* the first is that of $ */
} KnownPath;

/* These two are false if the text is not JSON. */
static bool seek_known(const KnownPath *known, Str text, JsonItems *found)
{
    Str values[MOST_LEADING] = {0};
    if (json_find(text, &known->leading, known->slots, known->n, values))
        return false;
    size_t done = 0;
    while (done + 1 < known->n && json_is_object(values[done]))
        done++;
    follow(&known->path, done, values[done], found);
    return true;
}

static bool seek(const Path *path, Str text, JsonItems *found)
{
    if (json_check(&text))
        return false;
    follow(path, 0, text, found);
    return true;
}

static bool evaluate_get_json_object(const Node *node, Frame *frame, Value *result)
{
    Path *path = THREAD_OWN(Path);
    JsonItems *found = THREAD_OWN(JsonItems);
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg) || arg[0].text.n == 0)
        return false;
    if (!node->data && !read_path(arg[1].text, path))
        return fault(frame, node->args.item[1], NOT_A_PATH, arg[1].text);
    found->n = 0;
    if (!(node->data ? seek_known(node->data, arg[0].text, found) : seek(path, arg[0].text, found)))
        return fault(frame, node->args.item[0], "is not JSON", arg[0].text);
    if (found->n == 0)
        return false;
    if (found->n == 1 && !json_is_nested(found->item[0]))
        return give_json(node, frame, found->item[0], result);
    Buf *text = empty_text(node, frame);
    ARRAY_EACH (value, found) {
        if (found->n > 1)
            buf_putc(text, value == found->item ? '[' : ',');
        json_put_compact(text, *value);
    }
    if (found->n > 1)
        buf_putc(text, ']');
    return give_text(node, frame, result);
}

static void add_leading_keys(KnownPath *known)
{
    Buf spelt = {0};
    buf_putc(&spelt, '$');
    json_paths_init(&known->leading);
    known->slots[known->n++] = JSON_ROOT_SLOT;
    ARRAY_EACH (turn, &known->path) {
        if (turn->kind != BY_KEY || known->n == MOST_LEADING)
            break;
        buf_putc(&spelt, '.');
        json_put_string(&spelt, turn->key);
        spelt.s[spelt.n] = '\0';
        if (json_paths_add(&known->leading, spelt.s, &known->slots[known->n]))
            break;
        known->n++;
    }
    buf_free(&spelt);
}

static void prepare_get_json_object(Program *program, Node *node)
{
    const Node *arg = node->args.item[1];
    if (!is_constant(arg))
        return;
    KnownPath *known = allocate_lasting(sizeof *known);
    if (read_path(arg->constant.text, &known->path)) {
        add_leading_keys(known);
        node->data = known;
    } else if (!program->lenient) {
        refuse(program, arg->source, "%.*s " NOT_A_PATH, SHOW(arg->source));
    }
}

/* ---- Text that is given a type. */

static const HiveType *nested_type_named(Program *program, const Node *arg)
{
    Passage *passage = allocate_lasting(sizeof *passage);
    passage->text = str(str_copy(constant_text(program, arg, "a type")));
    Parser parser = parser_open(passage);
    const HiveType *type = parse_type(&parser);
    if (parser.next.kind != TOKEN_END || !hive_is_nested(type))
        refuse(program, arg->source, "expected array<...>, map<...> or struct<...>");
    return type;
}

static void prepare_from_json(Program *program, Node *node)
{
    const HiveType *type = nested_type_named(program, node->args.item[1]);
    replace_call(node, cast_node(program, node->source, node->args.item[0], type));
}

typedef struct {
    Buf *out;
    const Node *culprit;
    Frame *frame;
} Reading;

/* Each level of nesting uses up a separator, and a map two. Those that are not given are Hive's. */
static char separator(Str given, size_t level)
{
    return level < given.n ? given.s[level] : (char)(2 + level);
}

static void put_delimited(const Reading *job, Str text, const HiveType *type, Str marks,
                          size_t level);

static void put_entry(const Reading *job, Str entry, const HiveType *map, Str marks, size_t level)
{
    Str key;
    str_cut(&entry, separator(marks, level), &key);
    if (!is_null(key) &&
        put_key_as(job->out, key, map->members.item[0].type, job->culprit, job->frame))
        put_delimited(job, entry, hive_item(map), marks, level + 1);
}

static void put_delimited(const Reading *job, Str text, const HiveType *type, Str marks,
                          size_t level)
{
    if (!text.s || is_null(text)) {
        buf_put(job->out, JSON_NULL_VALUE);
        return;
    }
    if (!hive_is_nested(type)) {
        put_text_as(job->out, text, type, job->culprit, job->frame);
        return;
    }
    char mark = separator(marks, level);
    buf_putc(job->out, type->kind == HIVE_ARRAY ? '[' : '{');
    if (type->kind == HIVE_STRUCT) {
        ARRAY_EACH (field, &type->members) {
            Str piece = {0};
            str_cut(&text, mark, &piece);
            json_put_key_name(job->out, str(field->name));
            put_delimited(job, piece, field->type, marks, level + 1);
        }
    } else if (text.n) {
        for (Str piece; str_cut(&text, mark, &piece);) {
            if (type->kind == HIVE_MAP) {
                put_entry(job, piece, type, marks, level + 1);
            } else {
                json_put_comma(job->out);
                put_delimited(job, piece, hive_item(type), marks, level + 1);
            }
        }
    }
    buf_putc(job->out, type->kind == HIVE_ARRAY ? ']' : '}');
}

static bool evaluate_from_delimited(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Reading job = {empty_text(node, frame), node->args.item[0], frame};
    put_delimited(&job, arg[0].text, node->declared, arg[2].text, 0);
    return give_text(node, frame, result) && !json_is_null(result->text);
}

static void prepare_from_delimited(Program *program, Node *node)
{
    declare(node, nested_type_named(program, node->args.item[1]));
    if (node->args.n < 3)
        return;
    Str marks = constant_text(program, node->args.item[2], "the separators");
    for (size_t i = 0; i < marks.n; i++)
        if (marks.s[i] & 0x80)
            refuse(program, node->args.item[2]->source, "a separator must be ASCII");
}

/* clang-format off */
const Function DOCUMENT_FUNCTIONS[] = {
    {"get_json_object", 2, 2, {TEXT, TEXT},       TEXT,   evaluate_get_json_object, 0, prepare_get_json_object},
    {"from_json",       2, 2, {TEXT, TEXT},       NESTED, .prepare = prepare_from_json},
    {"to_json",         1, 1, {NESTED},           TEXT,   .evaluate = evaluate_first},
    {"from_delimited",  2, 3, {TEXT, TEXT, TEXT}, NESTED, evaluate_from_delimited, 0, prepare_from_delimited},
    {0},
};
/* clang-format on */
