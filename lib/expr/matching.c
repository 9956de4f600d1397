/* LIKE, and the functions of regular expressions. */
#include "expr/java_pattern.h"
#include "expr/nested.h"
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

static Pattern *compile_pattern(const Program *program, Str text, Str source)
{
    Buf spelt = {0};
    const char *fault = put_java_pattern(&spelt, text);
    if (fault)
        refuse(program, source, "the pattern %s", fault);
    char *error;
    Pattern *pattern = pattern_try(buf_str(&spelt), program->threads, &error, &(size_t){0});
    buf_free(&spelt);
    if (!pattern)
        refuse(program, source, "the pattern does not compile: %s", error);
    return pattern;
}

static Pattern *pattern_of(const Program *program, const Node *arg)
{
    return compile_pattern(program, constant_text(program, arg, "a pattern"), arg->source);
}

static void prepare_pattern(Program *program, Node *node)
{
    node->pattern = pattern_of(program, node->args.item[1]);
}

/* The matches of a pattern in a node's first argument, one after the other. */
typedef struct {
    const Node *node;
    Frame *frame;
    const Pattern *pattern;
    Str text;
    size_t from, passed; /* where the search goes on, and where the last match ended */
    Str before, match;   /* the text between the last two matches, and the last */
} Search;

static Search search_in(const Node *node, Frame *frame, Str text)
{
    return (Search){node, frame, node->pattern, .text = text};
}

/* False if nothing is found, or for a fault. */
static bool is_found(const Search *search)
{
    Match match;
    const char *reason = pattern_search_from(search->pattern, search->frame->worker, search->text,
                                             search->from, &match);
    return reason ? past_limit(search->frame, search->node->args.item[0], reason, search->text)
                  : match.found;
}

static Str group_found(const Search *search, int number)
{
    Str group = pattern_group(search->pattern, search->frame->worker, search->text, (size_t)number);
    return group.s ? group : STR("");
}

static bool next_match(Search *search)
{
    Str text = search->text;
    if (search->from > text.n || !is_found(search))
        return false;
    search->match = group_found(search, 0);
    size_t start = (size_t)(search->match.s - text.s);
    search->before = (Str){text.s + search->passed, start - search->passed};
    search->from = search->passed = start + search->match.n;
    if (search->match.n == 0) /* or it would be found again */
        search->from += start < text.n ? utf8_length(str_after(text, start)) : 1;
    return true;
}

static bool evaluate_rlike(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Search search = search_in(node, frame, result->text);
    result->truth = is_found(&search);
    return true;
}

/* The variant is the group. */
static bool evaluate_extract(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Search search = search_in(node, frame, result->text);
    result->text = is_found(&search) ? group_found(&search, node->variant) : STR("");
    return true;
}

static bool evaluate_extract_all(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    for (Search search = search_in(node, frame, result->text);
         text->n <= MAX_LINE && next_match(&search);) {
        json_put_comma(text);
        json_put_string(text, group_found(&search, node->variant));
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
    if (node->variant < 0 || (size_t)node->variant > pattern_groups(node->pattern))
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

static const char *check_replacement(const Node *node, Str replacement)
{
    const char *reason = NULL;
    size_t group;
    char byte;
    while (replacement.n && !reason)
        reason = next_piece(&replacement, pattern_groups(node->pattern), &group, &byte);
    return reason;
}

static void put_replacement(Buf *out, const Node *node, size_t worker, Str text, Str replacement)
{
    while (replacement.n && out->n <= MAX_LINE) {
        size_t number;
        char byte;
        next_piece(&replacement, pattern_groups(node->pattern), &number, &byte);
        Str piece =
            number == NOT_FOUND ? BYTES(byte) : pattern_group(node->pattern, worker, text, number);
        if (piece.s)
            buf_put(out, piece);
    }
}

static bool evaluate_regexp_replace(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text, replacement = arg[2].text;
    const char *reason = check_replacement(node, replacement);
    if (reason)
        return fault(frame, node->args.item[2], reason, replacement);

    Buf *out = empty_text(node, frame);
    Search search = search_in(node, frame, text);
    while (out->n <= MAX_LINE && next_match(&search)) {
        buf_put(out, search.before);
        put_replacement(out, node, frame->worker, text, replacement);
    }
    buf_put(out, str_after(text, search.passed));
    return give_text(node, frame, result);
}

static void prepare_regexp_replace(Program *program, Node *node)
{
    prepare_pattern(program, node);
    const Node *arg = node->args.item[2];
    const char *reason = is_constant(arg) ? check_replacement(node, arg->constant.text) : NULL;
    if (reason)
        refuse(program, arg->source, "the replacement %s", reason);
}

/* ---- Splitting. */

/* The text before the next match, or the rest. As in Java, an empty match at the start is none. */
static bool next_cut(Search *search, bool is_last, Str *piece)
{
    if (!search->text.s)
        return false;
    while (!is_last && next_match(search)) {
        *piece = search->before;
        if (search->passed > 0)
            return true;
    }
    *piece = str_after(search->text, search->passed);
    search->text.s = NULL;
    return true;
}

static bool evaluate_split(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {[2].whole = 0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '[');
    Search search = search_in(node, frame, arg[0].text);
    Str piece;
    for (int64_t n = 1; next_cut(&search, n == arg[2].whole, &piece); n++) {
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
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    buf_putc(text, '{');
    Search entries = search_in(node, frame, result->text);
    for (Str entry, key = {0}, value; next_cut(&entries, false, &entry);) {
        Search sides = {node, frame, node->data, .text = entry};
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

static void prepare_str_to_map(Program *program, Node *node)
{
    Node **arg = node->args.item;
    node->pattern = node->args.n > 1 ? pattern_of(program, arg[1])
                                     : compile_pattern(program, STR(","), node->source);
    node->data = node->args.n > 2 ? pattern_of(program, arg[2])
                                  : compile_pattern(program, STR(":"), node->source);
    declare(node, hive_map(hive_type(HIVE_STRING), hive_type(HIVE_STRING)));
}

/* clang-format off */
const Function MATCH_FUNCTIONS[] = {
    {"like",               2, 2, {TEXT, TEXT},        TRUTH,  .evaluate = evaluate_like},
    {"rlike",              2, 2, {TEXT, TEXT},        TRUTH,  evaluate_rlike, 0, prepare_pattern},
    {"regexp",             2, 2, {TEXT, TEXT},        TRUTH,  evaluate_rlike, 0, prepare_pattern},
    {"regexp_extract",     2, 3, {TEXT, TEXT, WHOLE}, TEXT,   evaluate_extract, 1, prepare_extract},
    {"regexp_replace",     3, 3, {TEXT, TEXT, TEXT},  TEXT,   evaluate_regexp_replace, 0, prepare_regexp_replace},
    {"regexp_extract_all", 2, 3, {TEXT, TEXT, WHOLE}, NESTED, evaluate_extract_all, 1, prepare_extract},
    {"split",              2, 3, {TEXT, TEXT, WHOLE}, NESTED, evaluate_split, 0, prepare_split},
    {"str_to_map",         1, 3, {TEXT, TEXT, TEXT},  NESTED, evaluate_str_to_map, 0, prepare_str_to_map},
    {0},
};
/* clang-format on */
