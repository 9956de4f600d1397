/* Functions of URLs. */
#include "expr/functions.h"
#include "values/short.h"
#include "values/url.h"

/* The variant is true if + stands for a space. */
static bool evaluate_url_decode(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_url_decoded(empty_text(node, frame), result->text, node->variant);
    return give_text(node, frame, result);
}

static bool keep_undecoded(const Node *node, Batch *batch, Str *fields)
{
    Stops stops = {{'%', '%', '%', node->variant ? '+' : '%'}};
    bool all = true;
    for (Str *field = fields, *end = fields + batch->n; field < end; field++) {
        if (span_before(stops, *field) < field->n) {
            *field = (Str){0};
            all = false;
        }
    }
    return all;
}

static void prepare_url_decode(Program *program, Node *node)
{
    node->slice_all = keep_undecoded;
    if (node->args.n == 1)
        return;
    const Node *part = node->args.item[1];
    Str name = constant_text(program, part, "the part of a URL");
    node->variant = is_word(name, "query");
    if (!node->variant && !is_word(name, "path"))
        refuse(program, part->source, "url_decode takes 'path' or 'query'");
}

static bool evaluate_url_encode(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_url_encoded(empty_text(node, frame), result->text);
    return give_text(node, frame, result);
}

/* The variant is the UrlPart. */
static bool evaluate_parse_url(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str parts[URL_PARTS];
    url_split(arg[0].text, parts);
    result->text = parts[node->variant];
    if (node->args.n == 3)
        result->text = url_parameter(result->text, arg[2].text);
    return result->text.s != NULL;
}

static void prepare_parse_url(Program *program, Node *node)
{
    static const char *const NAMES[URL_PARTS] = {"PROTOCOL", "AUTHORITY", "USERINFO", "HOST",
                                                 "FILE",     "PATH",      "QUERY",    "REF"};
    const Node *part = node->args.item[1];
    Str name = constant_text(program, part, "the part of a URL");
    while (node->variant < URL_PARTS && !is_word(name, NAMES[node->variant]))
        node->variant++;
    if (node->variant == URL_PARTS)
        refuse(program, part->source,
               "parse_url takes PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF");
    if (node->args.n == 3 && node->variant != URL_QUERY)
        refuse(program, part->source, "only 'QUERY' takes the name of a parameter");
}

/* clang-format off */
const Function URL_FUNCTIONS[] = {
    {"url_decode", 1, 2, {TEXT, TEXT},       TEXT, evaluate_url_decode, true, prepare_url_decode},
    {"url_encode", 1, 1, {TEXT},             TEXT, .evaluate = evaluate_url_encode},
    {"parse_url",  2, 3, {TEXT, TEXT, TEXT}, TEXT, evaluate_parse_url, 0, prepare_parse_url},
    {0},
};
/* clang-format on */
