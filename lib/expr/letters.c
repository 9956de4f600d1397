/* Functions that go through text a character at a time. */
#include "expr/functions.h"
#include "values/characters.h"

static bool evaluate_reverse(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Str rest = result->text;
    char *room = buf_push(empty_text(node, frame), rest.n);
    for (Str letter; take_character(&rest, &letter);)
        memcpy(room + rest.n, letter.s, letter.n);
    return give_text(node, frame, result);
}

static bool evaluate_initcap(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    Buf *text = empty_text(node, frame);
    bool begins_word = true;
    for (Str rest = result->text, letter; take_character(&rest, &letter);) {
        put_in_case(text, letter, begins_word);
        begins_word = (unsigned char)letter.s[0] <= ' ';
    }
    return give_text(node, frame, result);
}

static bool evaluate_translate(const Node *node, Frame *frame, Value *result)
{
    Value arg[3] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    Buf *text = empty_text(node, frame);
    Str from = arg[1].text;
    for (Str rest = arg[0].text, letter; take_character(&rest, &letter);) {
        const char *found = memmem(from.s, from.n, letter.s, letter.n);
        if (found) {
            size_t place = characters_count((Str){from.s, (size_t)(found - from.s)});
            letter = characters_first(characters_after(arg[2].text, place), 1);
        }
        buf_put(text, letter);
    }
    return give_text(node, frame, result);
}

static bool evaluate_levenshtein(const Node *node, Frame *frame, Value *result)
{
    enum { MOST_PAIRS = 100000000 };
    Value arg[2] = {0};
    if (!evaluate_args(node, frame, arg))
        return false;
    size_t n = characters_count(arg[1].text);
    if (n * characters_count(arg[0].text) > MOST_PAIRS)
        return past_limit(frame, node, "is past the limit of 10,000 characters a side", (Str){0});
    size_t *edits = buf_push(empty_text(node, frame), (n + 1) * sizeof *edits);
    for (size_t i = 0; i <= n; i++)
        edits[i] = i;
    for (Str left = arg[0].text, a; take_character(&left, &a);) {
        size_t diagonal = edits[0]++, i = 1;
        for (Str right = arg[1].text, b; take_character(&right, &b); i++) {
            size_t changed = diagonal + !str_equal(a, b);
            diagonal = edits[i];
            edits[i] = LESSER(changed, LESSER(edits[i], edits[i - 1]) + 1);
        }
    }
    return give_integer(result, (int64_t)edits[n]);
}

/* Which characters the mask functions count, and whether those are the ones shown. */
enum { FIRST = 1, LAST = 2, SHOWN = 4 };

/* The signs stand for a capital, a small letter and a digit. */
static Str masked(Str letter, const Value sign[3])
{
    char c = letter.s[0];
    if (c >= 'A' && c <= 'Z')
        return characters_first(sign[0].text, 1);
    if (c >= 'a' && c <= 'z')
        return characters_first(sign[1].text, 1);
    return is_digit(c) ? characters_first(sign[2].text, 1) : letter;
}

static bool evaluate_mask(const Node *node, Frame *frame, Value *result)
{
    Value all[4] = {[1].text = STR("X"), [2].text = STR("x"), [3].text = STR("n")};
    Value some[2] = {[1].whole = 4}, *arg = node->variant ? some : all;
    if (!evaluate_args(node, frame, arg))
        return false;
    Buf *text = empty_text(node, frame);
    int64_t place = 0, length = (int64_t)characters_count(arg[0].text), count = some[1].whole;
    for (Str rest = arg[0].text, letter; take_character(&rest, &letter); place++) {
        bool counted = node->variant & FIRST ? place < count : place >= length - count;
        bool shown = node->variant && counted == !!(node->variant & SHOWN);
        buf_put(text, shown ? letter : masked(letter, all + 1));
    }
    return give_text(node, frame, result);
}

/* clang-format off */
const Function LETTER_FUNCTIONS[] = {
    {"reverse",           1, 1, {TEXT},             TEXT,   .evaluate = evaluate_reverse},
    {"initcap",           1, 1, {TEXT},             TEXT,   .evaluate = evaluate_initcap},
    {"translate",         3, 3, {TEXT, TEXT, TEXT}, TEXT,   .evaluate = evaluate_translate},
    {"levenshtein",       2, 2, {TEXT, TEXT},       NUMBER, .evaluate = evaluate_levenshtein},
    {"mask",              1, 4, {TEXT, TEXT, TEXT}, TEXT,   .evaluate = evaluate_mask},
    {"mask_first_n",      1, 2, {TEXT, WHOLE},      TEXT,   evaluate_mask, .variant = FIRST},
    {"mask_last_n",       1, 2, {TEXT, WHOLE},      TEXT,   evaluate_mask, .variant = LAST},
    {"mask_show_first_n", 1, 2, {TEXT, WHOLE},      TEXT,   evaluate_mask, .variant = FIRST | SHOWN},
    {"mask_show_last_n",  1, 2, {TEXT, WHOLE},      TEXT,   evaluate_mask, .variant = LAST | SHOWN},
    {0},
};
/* clang-format on */
