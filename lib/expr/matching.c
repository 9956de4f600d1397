/* LIKE, and the functions of regular expressions. */
#include "expr/nested.h"
#include "expr/search.h"
#include "values/characters.h"

/* Takes one character or _ off the pattern, and what it matches off the text. */
static bool match_one(Str *text, Str *pattern)
{
    bool any = pattern->s[0] == '_';
    if (pattern->s[0] == '\\' && pattern->n > 1)
        *pattern = str_after(*pattern, 1);
    if (!any && text->s[0] != pattern->s[0])
        return false;
    *text = any ? characters_after(*text, 1) : str_after(*text, 1);
    *pattern = str_after(*pattern, 1);
    return true;
}

/* The text from where the pattern's first plain characters next stand; empty if they do not. */
static Str skip_to_match(Str text, Str pattern)
{
    size_t plain = 0;
    while (plain < pattern.n && pattern.s[plain] != '%' && pattern.s[plain] != '_' &&
           pattern.s[plain] != '\\')
        plain++;
    const char *found = memmem(text.s, text.n, pattern.s, plain);
    return str_after(text, found ? (size_t)(found - text.s) : text.n);
}

/* On a mismatch only the latest % need take one more character, so no pattern takes long. */
static bool is_like(Str text, Str pattern)
{
    Str text_at_percent = {0}, pattern_at_percent = {0};
    while (text.n) {
        if (str_starts(pattern, STR("%"))) {
            pattern_at_percent = pattern = str_after(pattern, 1);
            text = text_at_percent = skip_to_match(text, pattern);
            if (!pattern.n)
                return true;
        } else if (!pattern.n || !match_one(&text, &pattern)) {
            if (!pattern_at_percent.s)
                return false;
            text = text_at_percent =
                skip_to_match(characters_after(text_at_percent, 1), pattern_at_percent);
            pattern = pattern_at_percent;
        }
    }
    while (str_starts(pattern, STR("%")))
        pattern = str_after(pattern, 1);
    return pattern.n == 0;
}

static bool evaluate_like(const Node *node, Frame *frame, Value *result)
{
    Value text, pattern;
    if (!evaluate_arg(node, 0, frame, &text) || !evaluate_arg(node, 1, frame, &pattern))
        return false;
    result->truth = is_like(text.text, pattern.text);
    return true;
}

static void prepare_pattern(Program *program, Node *node)
{
    const Node *arg = node->args.item[1];
    if (is_constant(arg))
        node->pattern = compile_pattern(program, arg->constant.text, arg->source);
}

static bool evaluate_rlike(const Node *node, Frame *frame, Value *result)
{
    Search search;
    if (!search_start(&search, node, frame))
        return false;
    result->truth = next_match(&search);
    return true;
}

/* The variant is the group. */
static bool evaluate_extract(const Node *node, Frame *frame, Value *result)
{
    Search search;
    size_t group = (size_t)node->variant;
    if (!search_start(&search, node, frame))
        return false;
    if (!node->pattern && group > pattern_groups(search.pattern))
        return past_limit(frame, node->args.item[1], "lacks the group", (Str){0});
    if (node->type == TEXT) {
        result->text = next_match(&search) ? group_found(&search, group) : STR("");
        return true;
    }
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    while (text->n <= MAX_LINE && next_match(&search)) {
        json_put_comma(text);
        json_put_string(text, group_found(&search, group));
    }
    buf_putc(text, ']');
    return give_text(node, frame, result);
}

static void prepare_extract(Program *program, Node *node)
{
    if (node->type == NESTED)
        declare(node, hive_array(hive_type(HIVE_STRING)));
    prepare_pattern(program, node);
    const Node *last = node->args.item[node->args.n - 1];
    if (node->args.n == 3) {
        if (!is_constant(last))
            refuse(program, last->source, "the group must be a number, the same for every row");
        node->variant = (int)last->constant.whole;
    }
    if (node->variant < 0 ||
        (node->pattern && (size_t)node->variant > pattern_groups(node->pattern)))
        refuse(program, last->source, "the pattern has no group %d; group 0 is the whole match",
               node->variant);
}

/* The next piece of a replacement: a group's number, or else NOT_FOUND and a byte as it is. As in
 * Java, $ takes as many digits as still name a group. Returns what is wrong, or NULL. */
static const char *next_piece(Str *rest, size_t groups, size_t *group, char *byte)
{
    char first = *byte = rest->s[0];
    *rest = str_after(*rest, 1);
    *group = NOT_FOUND;
    bool digit_follows = rest->n && is_digit(rest->s[0]);
    if (first == '\\' && digit_follows)
        return "has a digit after a backslash: write a group as $1";
    if (first == '\\' && rest->n) {
        *byte = rest->s[0];
        *rest = str_after(*rest, 1);
    }
    if (first != '$')
        return NULL;
    while (rest->n && is_digit(rest->s[0])) {
        size_t longer = (*group == NOT_FOUND ? 0 : *group * 10) + (size_t)(rest->s[0] - '0');
        if (longer > groups)
            break;
        *group = longer;
        *rest = str_after(*rest, 1);
    }
    return *group == NOT_FOUND ? "has a $ that names no group: write a dollar sign as \\$" : NULL;
}

static const char *check_replacement(const Pattern *pattern, Str replacement)
{
    const char *reason = NULL;
    size_t group;
    char byte;
    while (replacement.n && !reason)
        reason = next_piece(&replacement, pattern_groups(pattern), &group, &byte);
    return reason;
}

static void put_replacement(Buf *out, const Search *search, Str replacement)
{
    while (replacement.n && out->n <= MAX_LINE) {
        size_t number;
        char byte;
        next_piece(&replacement, pattern_groups(search->pattern), &number, &byte);
        buf_put(out, number == NOT_FOUND ? BYTES(byte) : group_found(search, number));
    }
}

static bool evaluate_regexp_replace(const Node *node, Frame *frame, Value *result)
{
    Search search;
    if (!evaluate_arg(node, 2, frame, result) || !search_start(&search, node, frame))
        return false;
    Str replacement = result->text;
    const char *reason = check_replacement(search.pattern, replacement);
    if (reason)
        return fault(frame, node->args.item[2], reason, replacement);

    Buf *out = empty_text(node, frame);
    while (out->n <= MAX_LINE && next_match(&search)) {
        buf_put(out, search.before);
        put_replacement(out, &search, replacement);
    }
    buf_put(out, str_after(search.text, search.passed));
    return give_text(node, frame, result);
}

static void prepare_regexp_replace(Program *program, Node *node)
{
    prepare_pattern(program, node);
    const Node *arg = node->args.item[2];
    const char *reason = node->pattern && is_constant(arg)
                             ? check_replacement(node->pattern, arg->constant.text)
                             : NULL;
    if (reason)
        refuse(program, arg->source, "the replacement %s", reason);
}

/* ---- Splitting. */

static bool evaluate_split(const Node *node, Frame *frame, Value *result)
{
    Search search;
    Value most = {.whole = 0};
    if ((node->args.n == 3 && !evaluate_arg(node, 2, frame, &most)) ||
        !search_start(&search, node, frame))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    Str piece;
    for (int64_t n = 1; next_cut(&search, n == most.whole, &piece); n++) {
        json_put_comma(text);
        json_put_string(text, piece);
    }
    buf_putc(text, ']');
    return give_text(node, frame, result);
}

static void prepare_split(Program *program, Node *node)
{
    prepare_pattern(program, node);
    declare(node, hive_array(hive_type(HIVE_STRING)));
}

/* The node's data is the pattern between a key and its value. */
static bool evaluate_str_to_map(const Node *node, Frame *frame, Value *result)
{
    Search entries;
    if (!search_start(&entries, node, frame))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '{');
    for (Str entry, key = {0}, value; next_cut(&entries, false, &entry);) {
        Search sides = {node, frame, node->data, frame->worker, .text = entry};
        next_cut(&sides, false, &key);
        json_put_key_name(text, key);
        if (next_cut(&sides, true, &value))
            json_put_string(text, value);
        else
            buf_put(text, JSON_NULL_VALUE);
    }
    buf_putc(text, '}');
    json_drop_repeats(text);
    return give_text(node, frame, result);
}

static Pattern *separator(const Program *program, const Node *node, size_t arg, Str usual)
{
    if (arg >= node->args.n)
        return compile_pattern(program, usual, node->source);
    const Node *given = node->args.item[arg];
    return compile_pattern(program, constant_text(program, given, "a separator"), given->source);
}

static void prepare_str_to_map(Program *program, Node *node)
{
    node->pattern = separator(program, node, 1, STR(","));
    node->data = separator(program, node, 2, STR(":"));
    declare(node, hive_map(hive_type(HIVE_STRING), hive_type(HIVE_STRING)));
}

/* clang-format off */
const Function MATCH_FUNCTIONS[] = {
    {"like",               2, 2, {TEXT, TEXT},        TRUTH,  .evaluate = evaluate_like},
    {"rlike",              2, 2, {TEXT, TEXT},        TRUTH,  evaluate_rlike, 0, prepare_pattern},
    {"regexp_extract",     2, 3, {TEXT, TEXT, WHOLE}, TEXT,   evaluate_extract, 1, prepare_extract},
    {"regexp_replace",     3, 3, {TEXT, TEXT, TEXT},  TEXT,   evaluate_regexp_replace, 0, prepare_regexp_replace},
    {"regexp_extract_all", 2, 3, {TEXT, TEXT, WHOLE}, NESTED, evaluate_extract, 1, prepare_extract},
    {"split",              2, 3, {TEXT, TEXT, WHOLE}, NESTED, evaluate_split, 0, prepare_split},
    {"str_to_map",         1, 3, {TEXT, TEXT, TEXT},  NESTED, evaluate_str_to_map, 0, prepare_str_to_map},
    {0},
};
/* clang-format on */
