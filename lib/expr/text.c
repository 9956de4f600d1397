/* Functions of text. They count in characters, from 1. */
#include "expr/functions.h"
#include "values/characters.h"

/* The variant is true for bytes. */
static bool evaluate_length(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str text = result->text;
    return give_integer(result, (int64_t)(node->variant ? text.n : characters_count(text)));
}

static bool evaluate_concat(const Node *node, Frame *frame, Value *result)
{
    Buf *text = empty_text(node, frame);
    for (size_t i = 0; i < node->args.n && text->n <= MAX_LINE; i++) {
        if (!evaluate_arg(node, i, frame, result))
            return false;
        buf_put(text, result->text);
    }
    return give_text(node, frame, result);
}

static bool evaluate_substr(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {[2].whole = INT32_MAX};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text;
    int64_t start = arg[1].whole, length = arg[2].whole;
    int64_t skip = start < 0 ? (int64_t)characters_count(text) + start : GREATER(start - 1, 0);
    if (skip < 0 || length <= 0)
        result->text = STR("");
    else
        result->text = characters_first(characters_after(text, (size_t)skip), (size_t)length);
    return true;
}

/* The variant is true for upper case. */
static bool evaluate_letter_case(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_in_case(empty_text(node, frame), result->text, node->variant);
    return give_text(node, frame, result);
}

enum { LEFT = 1, RIGHT = 2 };

static bool is_one_of(Str letter, Str letters)
{
    return memmem(letters.s, letters.n, letter.s, letter.n) != NULL;
}

static bool evaluate_trim(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {[1].text = STR(" ")};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text;
    while (node->variant & LEFT && text.n && is_one_of(characters_first(text, 1), arg[1].text))
        text = characters_after(text, 1);
    while (node->variant & RIGHT && text.n && is_one_of(last_character(text), arg[1].text))
        text.n -= last_character(text).n;
    result->text = text;
    return true;
}

static void put_padding(Buf *out, Str pad, size_t characters)
{
    size_t each = characters_count(pad);
    for (; characters >= each; characters -= each)
        buf_put(out, pad);
    buf_put(out, characters_first(pad, characters));
}

static bool evaluate_pad(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {[2].text = STR(" ")};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text, pad = arg[2].text;
    size_t wanted = (size_t)GREATER(arg[1].whole, 0), length = characters_count(text);
    if (length >= wanted) {
        result->text = characters_first(text, wanted);
        return true;
    }
    if (pad.n == 0)
        return false;
    if (wanted > MAX_LINE)
        return past_limit(frame, node, TOO_MUCH_TEXT, (Str){0});
    Buf *padded = empty_text(node, frame);
    if (node->variant == LEFT)
        put_padding(padded, pad, wanted - length);
    buf_put(padded, text);
    if (node->variant == RIGHT)
        put_padding(padded, pad, wanted - length);
    return give_text(node, frame, result);
}

/* As str_cut, at a separator of any length. An empty one is never found. */
static bool cut_at(Str *rest, Str separator, Str *piece)
{
    if (!rest->s)
        return false;
    const char *end = separator.n ? memmem(rest->s, rest->n, separator.s, separator.n) : NULL;
    *piece = end ? (Str){rest->s, (size_t)(end - rest->s)} : *rest;
    *rest = end ? str_after(*rest, piece->n + separator.n) : (Str){0};
    return true;
}

static bool evaluate_replace(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {[2].text = STR("")};
    if (!evaluate_args(node, frame, arg))
        return false;
    Buf *text = empty_text(node, frame);
    for (Str rest = arg[0].text, piece;
         text->n <= MAX_LINE && cut_at(&rest, arg[1].text, &piece);) {
        buf_put(text, piece);
        if (rest.s)
            buf_put(text, arg[2].text);
    }
    return give_text(node, frame, result);
}

static int64_t count_pieces(Str text, Str separator)
{
    int64_t count = 0;
    for (Str piece; cut_at(&text, separator, &piece);)
        count++;
    return count;
}

static bool evaluate_split_part(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str rest = arg[0].text, separator = arg[1].text;
    int64_t wanted = arg[2].whole;
    if (wanted < 0)
        wanted += count_pieces(rest, separator) + 1;
    for (int64_t i = 1; cut_at(&rest, separator, &result->text); i++)
        if (i == wanted)
            return true;
    result->text = STR("");
    return true;
}

static bool evaluate_substring_index(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text, separator = arg[1].text, rest = text, piece = {text.s, 0};
    int64_t wanted = separator.n ? arg[2].whole : 0;
    int64_t cuts = wanted < 0 ? count_pieces(text, separator) + wanted : wanted;
    while (cuts > 0 && cut_at(&rest, separator, &piece))
        cuts--;
    result->text = wanted < 0 ? rest : (Str){text.s, (size_t)(piece.s + piece.n - text.s)};
    return true;
}

static bool evaluate_find_in_set(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    int64_t place = 1;
    for (Str piece; str_cut(&arg[1].text, ',', &piece); place++)
        if (str_equal(piece, arg[0].text))
            return give_integer(result, place);
    return give_integer(result, 0);
}

/* The variant tells which argument is the text. The other one is sought in it. */
static bool evaluate_locate(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {[2].whole = 1};
    if (!evaluate_args(node, frame, arg))
        return false;
    if (arg[2].whole < 1)
        return give_integer(result, 0);
    Str text = arg[node->variant].text, sought = arg[!node->variant].text;
    Str rest = characters_after(text, (size_t)arg[2].whole - 1);
    const char *found = memmem(rest.s, rest.n, sought.s, sought.n);
    if (!found)
        return give_integer(result, 0);
    return give_integer(result,
                        (int64_t)characters_count((Str){text.s, (size_t)(found - text.s)}) + 1);
}

/* The variant is the side, or 0 for anywhere. */
static bool evaluate_has(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text, part = arg[1].text;
    if (node->variant)
        result->truth = node->variant == LEFT ? str_starts(text, part) : str_ends(text, part);
    else
        result->truth = memmem(text.s, text.n, part.s, part.n) != NULL;
    return true;
}

static bool evaluate_side(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Str text = arg[0].text;
    size_t length = characters_count(text), kept = LESSER((size_t)GREATER(arg[1].whole, 0), length);
    result->text = node->variant == LEFT ? characters_first(text, kept)
                                         : characters_after(text, length - kept);
    return true;
}

/* With one argument, it repeats a space. */
static bool evaluate_repeat(const Node *node, Frame *frame, Value *result)
{
    Value arg[2] = {[0].text = STR(" ")};
    if (!evaluate_args(node, frame, arg + (node->args.n == 1)))
        return false;
    Buf *text = empty_text(node, frame);
    for (int64_t i = 0; i < arg[1].whole && arg[0].text.n && text->n <= MAX_LINE; i++)
        buf_put(text, arg[0].text);
    return give_text(node, frame, result);
}

static bool evaluate_elt(const Node *node, Frame *frame, Value *result)
{
    return evaluate_arg(node, 0, frame, result) && result->whole > 0 &&
           (size_t)result->whole < node->args.n &&
           evaluate_arg(node, (size_t)result->whole, frame, result);
}

/* clang-format off */
const Function TEXT_FUNCTIONS[] = {
    {"||",              2, MANY, {TEXT, TEXT, TEXT},   TEXT,   .evaluate = evaluate_concat},
    {"concat",          1, MANY, {TEXT, TEXT, TEXT},   TEXT,   .evaluate = evaluate_concat},
    {"substr",          2, 3,    {TEXT, WHOLE, WHOLE}, TEXT,   .evaluate = evaluate_substr},
    {"lower",           1, 1,    {TEXT},               TEXT,   evaluate_letter_case, .variant = false},
    {"upper",           1, 1,    {TEXT},               TEXT,   evaluate_letter_case, .variant = true},
    {"trim",            1, 2,    {TEXT, TEXT},         TEXT,   evaluate_trim, .variant = LEFT | RIGHT},
    {"ltrim",           1, 2,    {TEXT, TEXT},         TEXT,   evaluate_trim, .variant = LEFT},
    {"rtrim",           1, 2,    {TEXT, TEXT},         TEXT,   evaluate_trim, .variant = RIGHT},
    {"lpad",            2, 3,    {TEXT, WHOLE, TEXT},  TEXT,   evaluate_pad, .variant = LEFT},
    {"rpad",            2, 3,    {TEXT, WHOLE, TEXT},  TEXT,   evaluate_pad, .variant = RIGHT},
    {"replace",         2, 3,    {TEXT, TEXT, TEXT},   TEXT,   .evaluate = evaluate_replace},
    {"split_part",      3, 3,    {TEXT, TEXT, WHOLE},  TEXT,   .evaluate = evaluate_split_part},
    {"length",          1, 1,    {TEXT},               NUMBER, evaluate_length, .variant = false},
    {"octet_length",    1, 1,    {TEXT},               NUMBER, evaluate_length, .variant = true},
    {"instr",           2, 2,    {TEXT, TEXT},         NUMBER, evaluate_locate, .variant = 0},
    {"locate",          2, 3,    {TEXT, TEXT, WHOLE},  NUMBER, evaluate_locate, .variant = 1},
    {"find_in_set",     2, 2,    {TEXT, TEXT},         NUMBER, .evaluate = evaluate_find_in_set},
    {"contains",        2, 2,    {TEXT, TEXT},         TRUTH,  .evaluate = evaluate_has},
    {"startswith",      2, 2,    {TEXT, TEXT},         TRUTH,  evaluate_has, .variant = LEFT},
    {"endswith",        2, 2,    {TEXT, TEXT},         TRUTH,  evaluate_has, .variant = RIGHT},
    {"left",            2, 2,    {TEXT, WHOLE},        TEXT,   evaluate_side, .variant = LEFT},
    {"right",           2, 2,    {TEXT, WHOLE},        TEXT,   evaluate_side, .variant = RIGHT},
    {"repeat",          2, 2,    {TEXT, WHOLE},        TEXT,   .evaluate = evaluate_repeat},
    {"space",           1, 1,    {WHOLE},              TEXT,   .evaluate = evaluate_repeat},
    {"elt",             2, MANY, {WHOLE, TEXT, TEXT},  TEXT,   .evaluate = evaluate_elt},
    {"substring_index", 3, 3,    {TEXT, TEXT, WHOLE},  TEXT,   .evaluate = evaluate_substring_index},
    {0},
};
/* clang-format on */
