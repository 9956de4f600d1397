#include "steps/batch.h"

Vector vector_of_field(Arena *arena, Str field, size_t n)
{
    Str *fields = arena_take(arena, n * sizeof *fields);
    field = arena_copy(arena, field);
    for (size_t i = 0; i < n; i++)
        fields[i] = field;
    return (Vector){.fields = fields,
                    .plain = is_null(field) || !(str_has(field, '\\') || str_has(field, '\0'))};
}

Str batch_spell(const Batch *batch, const Decimal *number)
{
    if (!number)
        die("a column is read that no step has asked for");
    if (number->scale < 0)
        return null_field();
    enum { ROOM = 4 * BUF_SLACK };
    char text[ROOM];
    Buf digits = {text, 0, ROOM};
    decimal_put(&digits, *number);
    return arena_copy(batch->arena, buf_str(&digits));
}

Str *batch_fields(const Batch *batch, size_t column)
{
    Str *fields = BATCH_ARRAY(batch, Str);
    const Vector vector = batch->columns[column];
    if (vector.fields)
        return memcpy(fields, vector.fields, batch->n * sizeof *fields);
    for (size_t i = 0, n = batch->n; i < n; i++)
        fields[i] = vector_field(batch, &vector, i);
    return fields;
}

const Decimal *batch_numbers(Batch *batch, size_t column)
{
    const Vector vector = batch->columns[column];
    if (vector.numbers)
        return vector.numbers;
    Decimal *numbers = BATCH_ARRAY(batch, Decimal);
    for (size_t i = 0, n = batch->n; i < n; i++) {
        Str field = vector_field(batch, &vector, i);
        if (decimal_parse_with_slack(field, &numbers[i]))
            numbers[i] = (Decimal){0, is_null_or_empty(field) ? NO_NUMBER : BAD_NUMBER};
    }
    return batch->columns[column].numbers = numbers;
}

Str batch_join(const Batch *batch, const size_t *columns, size_t n, size_t row)
{
    Buf *key = &batch->block->scratch;
    size_t start = key->n;
    for (size_t i = 0; i < n; i++) {
        Str field = batch_field(batch, columns[i], row);
        if (i > 0)
            buf_putc(key, '\t');
        if (batch->columns[columns[i]].plain)
            copy_with_slack(buf_push(key, field.n), field);
        else
            put_canonical(key, field);
    }
    Str joined = arena_copy(batch->arena, str_after(buf_str(key), start));
    key->n = start;
    return joined;
}

static bool is_wanted(const Vector *vector)
{
    return vector->rows || vector->fields || vector->numbers;
}

static bool continues(const Stretch *stretch, const Vector *next)
{
    const Vector *first = stretch->first;
    if (!is_wanted(first))
        return !is_wanted(next);
    return first->rows && first->tabbed && next->rows == first->rows &&
           next->index == first->index + stretch->more + 1;
}

static void find_stretches(Batch *batch)
{
    Stretch *stretches = arena_take(batch->arena, batch->width * sizeof *stretches);
    size_t n = 0;
    for (const Vector *vector = batch->columns; vector < batch->columns + batch->width; vector++) {
        if (n && continues(&stretches[n - 1], vector))
            stretches[n - 1].more++;
        else
            stretches[n++] = (Stretch){vector, 0};
    }
    batch->stretches = stretches;
    batch->stretch_count = n;
}

static inline Str stretch_of_row(const Stretch *stretch, size_t row)
{
    const Vector *first = stretch->first;
    return row_fields(&first->rows[row], first->index, first->index + stretch->more);
}

static void put_no_text(const Stretch *stretch, size_t row, Buf *out)
{
    const Decimal *numbers = stretch->first->numbers;
    if (!numbers)
        memset(buf_push(out, stretch->more), '\t', stretch->more);
    else if (numbers[row].scale < 0)
        buf_put(out, NULL_FIELD);
    else
        decimal_put(out, numbers[row]);
    buf_putc(out, '\t');
}

/* Appends some rows as lines. */
static void put_joined(const Batch *batch, size_t row, size_t end_row, Buf *out)
{
    const Stretch *stretches = batch->stretches, *end = stretches + batch->stretch_count;
    char *to = buf_room(out, 0), *limit = out->s + out->capacity - BUF_SLACK;
    for (; row < end_row; row++) {
        for (const Stretch *stretch = stretches; stretch < end; stretch++) {
            const Vector *first = stretch->first;
            Str text = first->rows     ? stretch_of_row(stretch, row)
                       : first->fields ? first->fields[row]
                                       : (Str){NULL, SIZE_MAX};
            if (text.n < (size_t)(limit - to)) {
                to = copy_with_slack(to, text);
                *to++ = '\t';
                continue;
            }
            out->n = (size_t)(to - out->s);
            if (text.s)
                *copy_with_slack(buf_push(out, text.n + 1), text) = '\t';
            else
                put_no_text(stretch, row, out);
            to = out->s + out->n;
            limit = out->s + out->capacity - BUF_SLACK;
        }
        to[-1] = '\n';
    }
    out->n = (size_t)(to - out->s);
}

Str batch_text(Batch *batch, size_t row)
{
    if (!batch->stretches)
        find_stretches(batch);
    if (batch->stretch_count == 1 && batch->stretches->first->rows)
        return stretch_of_row(batch->stretches, row);
    Buf *text = &batch->block->joined;
    text->n = 0;
    put_joined(batch, row, row + 1, text);
    return (Str){text->s, text->n - 1};
}

static Row assemble(Batch *batch, size_t i)
{
    Str text = batch_text(batch, i);
    uint32_t *start = arena_take(batch->arena, (batch->width + 1) * sizeof *start + text.n + 1);
    char *base = (char *)(start + batch->width + 1);
    *(char *)mempcpy(base, text.s, text.n) = '\n';
    bool plain = true;
    start[0] = 0;
    for (size_t k = 0; k < batch->width; k++) {
        start[k + 1] = start[k] + (uint32_t)batch_field(batch, k, i).n + 1;
        plain &= batch->columns[k].plain;
    }
    return (Row){base, start, (uint32_t)batch->width, batch->lines[i], plain};
}

/* The reader may have found a bad line already, but that one comes after the batch. */
static bool has_failed(const Batch *batch)
{
    return ARRAY_LAST(&batch->block->bad)->line <= batch->lines[batch->next];
}

bool batch_next_row(Batch *batch, Row *row)
{
    const Block *block = batch->block;
    if (batch->next >= batch->n || (block->bad.n && !block->tolerant && has_failed(batch)))
        return false;
    if (!batch->stretches)
        find_stretches(batch);
    size_t i = batch->next++;
    const Vector *first = batch->columns;
    if (batch->stretch_count == 1 && first->rows && first->tabbed)
        *row = (Row){first->rows[i].base, first->rows[i].start + first->index,
                     (uint32_t)batch->width, batch->lines[i], first->rows[i].plain};
    else
        *row = assemble(batch, i);
    return true;
}

static void lend(Rows *out, Str lines)
{
    Loan *last = ARRAY_LAST(&out->loans);
    if (out->loans.n && last->at == out->text.n && last->lines.s + last->lines.n == lines.s)
        last->lines.n += lines.n;
    else
        *ARRAY_PUSH(&out->loans) = (Loan){out->text.n, lines};
}

/* Many lines of the page that follow one another there are written from where they lie. */
static void put_lines(const Batch *batch, Rows *out)
{
    enum { WORTH_A_LOAN = 4 << 10 };
    const Stretch stretch = *batch->stretches;
    const char *page = batch->block->head->page.text.s;
    const Row *rows = stretch.first->rows;
    size_t width = stretch.more + 1;
    bool are_whole = stretch.first->index == 0 && rows->width == width;
    for (size_t i = 0, n = batch->n, last; i < n; i = last + 1) {
        bool is_line = are_whole && rows[i].base == page;
        for (last = i; is_line && last + 1 < n && rows[last + 1].start == rows[last].start + width;)
            last++;
        Str text = stretch_of_row(&stretch, i), end = stretch_of_row(&stretch, last);
        text.n = (size_t)(end.s + end.n - text.s);
        if (is_line && text.n >= WORTH_A_LOAN)
            lend(out, (Str){text.s, text.n + 1});
        else
            *copy_with_slack(buf_push(&out->text, text.n + 1), text) = '\n';
    }
}

/* As put_joined, for one column. */
static void put_fields(const Str *fields, size_t n, Buf *out)
{
    size_t size = n;
    for (size_t i = 0; i < n; i++)
        size += fields[i].n;
    char *to = buf_push(out, size);
    for (size_t i = 0; i < n; i++) {
        to = copy_with_slack(to, fields[i]);
        *to++ = '\n';
    }
}

void batch_put(Batch *batch, Rows *out)
{
    find_stretches(batch);
    out->count += batch->n;
    if (batch->stretch_count == 1 && batch->stretches->first->rows)
        put_lines(batch, out);
    else if (batch->width == 1 && batch->columns->fields)
        put_fields(batch->columns->fields, batch->n, &out->text);
    else
        put_joined(batch, 0, batch->n, &out->text);
}

void batch_reject_as(Batch *batch, size_t row, const char *column, const char *reason, Str value)
{
    Block *block = batch->block;
    size_t known = block->bad.n;
    reject_line(block, batch->lines[row], column, reason, value);
    if (block->bad.n > known)
        ARRAY_LAST(&block->bad)->order = batch_sequence(batch, row);
    batch->gone[row] = true;
    if (block->bad.n > known && !block->tolerant && row < batch->n) {
        memset(batch->gone + row, true, batch->n - row);
        batch->n = row;
    }
}

void batch_reject(Batch *batch, size_t row, size_t column, const char *reason)
{
    Buf value = {0};
    batch_reject_as(batch, row, batch->block->reader->columns.name[column], reason,
                    batch_value(batch, column, row, &value));
    buf_free(&value);
}

size_t batch_list(const Batch *batch, uint32_t rows[static BATCH_ROWS])
{
    const bool *gone = batch->gone;
    size_t n = 0;
    if (!memchr(gone, true, batch->n)) {
        for (uint32_t i = 0; i < BATCH_ROWS; i++)
            rows[i] = i;
        return batch->n;
    }
    for (uint32_t i = 0, end = (uint32_t)batch->n; i < end; i++) {
        rows[n] = i;
        n += !gone[i];
    }
    return n;
}

static Batch derive(const Batch *from, size_t n, size_t more, Arena *arena)
{
    Vector *columns = arena_take(arena, (from->width + more) * sizeof *columns);
    memset(columns + from->width, 0, more * sizeof *columns);
    return (Batch){from->block, n, from->width + more, columns, .arena = arena};
}

__attribute__((always_inline)) static inline void *gather(const Batch *to, const void *items,
                                                          size_t size, const uint32_t *rows)
{
    char *picked = items ? arena_take(to->arena, to->n * size) : NULL;
    for (size_t i = 0, n = to->n; items && i < n; i++)
        memcpy(picked + i * size, (const char *)items + rows[i] * size, size);
    return picked;
}

Batch batch_pick(const Batch *from, const uint32_t *rows, size_t n, size_t more)
{
    Batch to = derive(from, n, more, &from->block->making);
    to.lines = gather(&to, from->lines, sizeof *from->lines, rows);
    to.gone = memset(BATCH_ARRAY(&to, bool), false, n);
    to.sequence = from->sequence;
    const Row *last = NULL, *picked = NULL;
    for (size_t i = 0; i < from->width; i++) {
        Vector vector = from->columns[i];
        if (vector.rows && vector.rows != last)
            picked = gather(&to, last = vector.rows, sizeof(Row), rows);
        vector.rows = vector.rows ? picked : NULL;
        vector.fields = gather(&to, vector.fields, sizeof(Str), rows);
        vector.numbers = gather(&to, vector.numbers, sizeof(Decimal), rows);
        vector.spans = gather(&to, vector.spans, sizeof(TimeSpan), rows);
        vector.grids = gather(&to, vector.grids, sizeof(Grid), rows);
        vector.counties = gather(&to, vector.counties, sizeof(Zone), rows);
        to.columns[i] = vector;
    }
    return to;
}

Batch batch_slice(const Batch *from, size_t first, size_t n, size_t more)
{
    Batch to = derive(from, n, more, from->arena);
    to.lines = from->lines + first;
    to.gone = from->gone + first;
    to.sequence = from->sequence + first;
    for (size_t i = 0; i < from->width; i++) {
        Vector vector = from->columns[i];
        vector.rows = vector.rows ? vector.rows + first : NULL;
        vector.fields = vector.fields ? vector.fields + first : NULL;
        vector.numbers = vector.numbers ? vector.numbers + first : NULL;
        vector.spans = vector.spans ? vector.spans + first : NULL;
        vector.grids = vector.grids ? vector.grids + first : NULL;
        vector.counties = vector.counties ? vector.counties + first : NULL;
        to.columns[i] = vector;
    }
    return to;
}
