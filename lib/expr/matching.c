/* LIKE, and the functions of regular expressions. */
#include "expr/functions.h"
#include "expr/java_pattern.h"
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

/* On a mismatch only the latest % need take one more character, so no pattern takes long. */
static bool is_like(Str text, Str pattern)
{
    Str text_at_percent = {0}, pattern_at_percent = {0};
    while (text.n) {
        if (str_starts(pattern, STR("%"))) {
            pattern_at_percent = pattern = str_after(pattern, 1);
            text_at_percent = text;
            if (!pattern.n)
                return true;
        } else if (!pattern.n || !match_one(&text, &pattern)) {
            if (!pattern_at_percent.s)
                return false;
            text = text_at_percent = characters_after(text_at_percent, 1);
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
    Buf pattern = {0};
    const char *fault = put_java_pattern(&pattern, constant_text(program, arg, "a pattern"));
    if (fault)
        refuse(program, arg->source, "the pattern %s", fault);
    char *error;
    node->pattern = pattern_try(buf_str(&pattern), program->threads, &error, &(size_t){0});
    buf_free(&pattern);
    if (!node->pattern)
        refuse(program, arg->source, "the pattern does not compile: %s", error);
}

/* False if nothing is found, or for a fault. */
static bool search(const Node *node, Frame *frame, Str text, size_t from)
{
    Match match;
    const char *reason = pattern_search_from(node->pattern, frame->worker, text, from, &match);
    return reason ? past_limit(frame, node->args.item[0], reason, text) : match.found;
}

static bool evaluate_rlike(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    result->truth = search(node, frame, result->text, 0);
    return true;
}

/* The variant is the group. */
static bool evaluate_extract(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str text = result->text, group = {0};
    if (search(node, frame, text, 0))
        group = pattern_group(node->pattern, frame->worker, text, (size_t)node->variant);
    result->text = group.s ? group : STR("");
    return true;
}

static void prepare_extract(Program *program, Node *node)
{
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
    size_t copied = 0, from = 0;
    while (from <= text.n && out->n <= MAX_LINE && search(node, frame, text, from)) {
        Str match = pattern_group(node->pattern, frame->worker, text, 0);
        size_t start = (size_t)(match.s - text.s);
        buf_put(out, (Str){text.s + copied, start - copied});
        put_replacement(out, node, frame->worker, text, replacement);
        from = copied = start + match.n;
        if (match.n == 0) /* or it would be found again */
            from += from < text.n ? utf8_length(str_after(text, from)) : 1;
    }
    buf_put(out, str_after(text, copied));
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

/* clang-format off */
const Function MATCH_FUNCTIONS[] = {
    {"like",           2, 2, {TEXT, TEXT},        TRUTH, .evaluate = evaluate_like},
    {"rlike",          2, 2, {TEXT, TEXT},        TRUTH, evaluate_rlike, 0, prepare_pattern},
    {"regexp",         2, 2, {TEXT, TEXT},        TRUTH, evaluate_rlike, 0, prepare_pattern},
    {"regexp_extract", 2, 3, {TEXT, TEXT, WHOLE}, TEXT,  evaluate_extract, 1, prepare_extract},
    {"regexp_replace", 3, 3, {TEXT, TEXT, TEXT},  TEXT,  evaluate_regexp_replace, 0, prepare_regexp_replace},
    {0},
};
/* clang-format on */
