#include "flatten.h"

/* Returns what is wrong, or NULL. */
static const char *parse(Flattener *flattener, Str text)
{
    const Plan *plan = flattener->plan;
    if (plan->request->prefix) {
        Str prefix;
        str_cut(&text, '|', &prefix);
        if (!text.s)
            return "has no | after its prefix";
        flattener->prefix = (JsonValue){prefix.s, (uint32_t)prefix.n, JSON_SCALAR, false};
    }
    const char *fault = json_parse(&flattener->parser, &plan->paths, text);
    if (fault)
        return fault;
    const JsonValue *values = flattener->parser.values.item;
    if (plan->request->object && values[JSON_ROOT_SLOT].kind != JSON_OBJECT)
        return "not a JSON object";
    JsonKind exploded = plan->paths.exploded ? values[plan->paths.exploded->slot].kind : JSON_NULL;
    if (exploded != JSON_NULL && exploded != JSON_ARRAY)
        return "what is to be exploded is no array";
    return NULL;
}

bool read_document(Flattener *flattener)
{
    static const char NO_DOCUMENT[2 * BUF_SLACK] = "null";
    const Plan *plan = flattener->plan;
    const Row *row = &flattener->row;
    const char *field = plan->request->field;
    Str text = row_field(row, plan->field);
    if (field && is_null(text)) {
        flattener->prefix = JSON_NOTHING;
        return !json_parse(&flattener->parser, &plan->paths, str(NO_DOCUMENT));
    }
    if (field && !row->plain) {
        flattener->text.n = 0;
        put_unescaped(&flattener->text, text);
        *buf_room(&flattener->text, 1) = '\n';
        text = buf_str(&flattener->text);
    }
    const char *fault = parse(flattener, text);
    if (fault)
        reject_line(flattener->block, row->line, field, fault, text);
    return !fault;
}

/* Checks the field that was last put, from `start` on, against its column. */
static bool check_field(Flattener *flattener, const Column *column, Buf *out, size_t start)
{
    Str given = {out->s + start, out->n - start - 1}, field = given;
    const char *fault = column_check(column, &field, &flattener->spelling);
    if (fault) {
        reject_line(flattener->block, flattener->row.line, column->name, fault,
                    field_value(given, &flattener->spelling));
    } else if (field.s != given.s) {
        out->n = start;
        buf_put(out, field);
        buf_putc(out, '\t');
    }
    return !fault;
}

bool put_shared_fields(Flattener *flattener, Buf *out)
{
    const JsonValue *values = flattener->parser.values.item;
    const Piece *pieces = flattener->plan->pieces.item;
    flattener->gaps.n = 0;
    for (size_t i = 0, n = flattener->plan->pieces.n; i < n; i++) {
        const Piece *piece = &pieces[i];
        size_t start = out->n;
        if (piece->origin == FROM_DOCUMENT) {
            json_put_field(out, &values[piece->first]);
        } else if (piece->origin == FROM_INPUT) {
            buf_put(out, row_fields(&flattener->row, piece->first, piece->last));
            buf_putc(out, '\t');
        } else if (piece->origin == FROM_PREFIX) {
            json_put_field(out, &flattener->prefix);
        } else {
            *ARRAY_PUSH(&flattener->gaps) = (Gap){start, piece};
            continue;
        }
        if (piece->check && !check_field(flattener, piece->check, out, start))
            return false;
    }
    return true;
}

static bool put_element(Flattener *flattener, const JsonValue *values, Buf *out)
{
    Str shared = buf_str(&flattener->shared);
    size_t done = 0;
    for (size_t i = 0; i < flattener->gaps.n; i++) {
        Gap gap = flattener->gaps.item[i];
        if (gap.offset > done)
            buf_put(out, (Str){shared.s + done, gap.offset - done});
        done = gap.offset;
        size_t start = out->n;
        json_put_field(out, &values[gap.piece->first]);
        if (gap.piece->check && !check_field(flattener, gap.piece->check, out, start))
            return false;
    }
    buf_put(out, str_after(shared, done));
    return true;
}

static void explode(Flattener *flattener, Rows *out)
{
    Block *block = flattener->block;
    const JsonValue *elements = flattener->parser.elements.item;
    size_t n = flattener->parser.elements.n;
    size_t slots = flattener->plan->paths.element.slots;
    flattener->shared.n = 0;
    if (!put_shared_fields(flattener, &flattener->shared))
        return;
    /* All elements are checked first, since rows that have been drained cannot be taken back. */
    for (size_t i = 0; flattener->plan->checks_elements && i < n; i += slots) {
        block->scratch.n = 0;
        if (!put_element(flattener, elements + i, &block->scratch))
            return;
    }
    for (size_t i = 0; i < n; i += slots) {
        put_element(flattener, elements + i, &out->text);
        end_row(out);
        made_of(block, flattener->row.line);
        block_drain(block);
    }
    block->filtered += n == 0;
}

void flatten(Flattener *flattener, Rows *out)
{
    size_t start = out->text.n;
    if (!read_document(flattener))
        return;
    if (flattener->plan->paths.exploded)
        explode(flattener, out);
    else if (put_shared_fields(flattener, &out->text))
        end_row(out);
    else
        out->text.n = start;
}
