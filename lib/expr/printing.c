/* Numbers and text, laid out for people. */
#include "expr/functions.h"
#include "values/characters.h"

static void put_with_commas(Buf *out, Str number)
{
    size_t sign = str_starts(number, STR("-")), end = sign;
    while (end < number.n && is_digit(number.s[end]))
        end++;
    for (size_t i = 0; i < number.n; i++) {
        if (i > sign && i < end && (end - i) % 3 == 0)
            buf_putc(out, ',');
        buf_putc(out, number.s[i]);
    }
}

static bool evaluate_commas(const Node *node, Frame *frame, Value *result)
{
    if (!evaluate_arg(node, 0, frame, result))
        return false;
    put_with_commas(empty_text(node, frame), result->text);
    return give_text(node, frame, result);
}

static void prepare_format_number(Program *program, Node *node)
{
    Node *rounded = call_function(program, find_function(STR("bround")), node->source, node->args);
    replace_call(node, node_over(program, node->source, convert(program, rounded, TEXT), TEXT,
                                 evaluate_commas));
}

/* A piece of a format: text, and then perhaps a place for an argument. */
typedef struct {
    Str text;
    char letter; /* or NUL */
    bool to_left, with_zeros, with_commas, with_plus;
    size_t width;
    int places; /* or -1 */
} Place;

typedef ARRAY(Place) Places;

static int take_count(Str *rest)
{
    int count = 0;
    for (; rest->n && is_digit(*rest->s) && count < 1000; *rest = str_after(*rest, 1))
        count = 10 * count + *rest->s - '0';
    return count;
}

/* What follows a %. */
static void take_place(Str *rest, Place *place)
{
    for (; rest->n && str_has(STR("-0,+"), *rest->s); *rest = str_after(*rest, 1)) {
        place->to_left |= *rest->s == '-';
        place->with_zeros |= *rest->s == '0';
        place->with_commas |= *rest->s == ',';
        place->with_plus |= *rest->s == '+';
    }
    place->width = (size_t)take_count(rest);
    place->places = -1;
    if (str_starts(*rest, STR("."))) {
        *rest = str_after(*rest, 1);
        place->places = take_count(rest);
    }
    place->letter = rest->n ? *rest->s : '?';
    *rest = str_after(*rest, rest->n > 0);
}

static void prepare_printf(Program *program, Node *node)
{
    Places *places = allocate(1, sizeof *places);
    const Node *pattern = node->args.item[0];
    size_t arg = 1;
    for (Str rest = constant_text(program, pattern, "a format"), text;
         str_cut(&rest, '%', &text);) {
        Place *place = ARRAY_PUSH(places);
        *place = (Place){.text = text};
        if (rest.s)
            take_place(&rest, place);
        if (!place->letter || place->letter == '%')
            continue;
        if (!str_has(STR("sdf"), place->letter))
            refuse(program, pattern->source, "a format takes %%s, %%d, %%f and %%%%");
        if (arg == node->args.n)
            refuse(program, pattern->source, "the format has more places than there are values");
        Node **value = &node->args.item[arg++];
        *value = convert(program, *value, place->letter == 's' ? TEXT : NUMBER);
    }
    node->data = places;
}

static void put_padded(Buf *out, const Place *place, Str text)
{
    size_t length = characters_count(text), lacking = GREATER(place->width, length) - length;
    if (place->with_zeros && text.n && (*text.s == '-' || *text.s == '+')) {
        buf_putc(out, *text.s);
        text = str_after(text, 1);
    }
    if (place->to_left)
        buf_put(out, text);
    memset(buf_push(out, lacking), place->with_zeros && !place->to_left ? '0' : ' ', lacking);
    if (!place->to_left)
        buf_put(out, text);
}

static bool put_number(Buf *out, const Place *place, Decimal number)
{
    Buf *digits = THREAD_OWN(Buf);
    Buf *spelt = THREAD_OWN(Buf);
    int places = place->places < 0 ? 6 : place->places;
    if (!decimal_round(&number, place->letter == 'd' ? 0 : places, ROUND_NEAREST))
        return false;
    digits->n = spelt->n = 0;
    decimal_put(digits, number);
    if (place->with_plus && number.units >= 0)
        buf_putc(spelt, '+');
    (place->with_commas ? put_with_commas : buf_put)(spelt, buf_str(digits));
    put_padded(out, place, buf_str(spelt));
    return true;
}

static bool evaluate_printf(const Node *node, Frame *frame, Value *result)
{
    Buf *text = empty_text(node, frame);
    size_t arg = 1;
    ARRAY_EACH (place, (const Places *)node->data) {
        buf_put(text, place->text);
        if (place->letter == '%')
            buf_putc(text, '%');
        else if (!place->letter || text->n > MAX_LINE)
            break;
        else if (!evaluate_arg(node, arg++, frame, result))
            put_padded(text, &(Place){.width = place->width, .to_left = place->to_left},
                       STR("null"));
        else if (place->letter == 's')
            put_padded(text, place, characters_first(result->text, (size_t)place->places));
        else if (!put_number(text, place, result->number))
            return fault(frame, node, TOO_MANY_DIGITS, (Str){0});
    }
    return give_text(node, frame, result);
}

/* clang-format off */
const Function PRINT_FUNCTIONS[] = {
    {"format_number", 2, 2,    {ANY},  TEXT, .prepare = prepare_format_number},
    {"printf",        1, MANY, {TEXT}, TEXT, evaluate_printf, .prepare = prepare_printf},
    {0},
};
/* clang-format on */
