#include "steps/flow.h"

/* A step that commits does so after this many rows, if its block has not ended by then. */
enum { MOST_PENDING = 64 * BATCH_ROWS };

void flow_commit(Block *block)
{
    if (!block->pending)
        return;
    block->loop.commit(block, block->loop.context);
    block->pending = block->aside.n = 0;
    arena_reset(&block->arena);
}

static void take(Block *block, Batch *batch)
{
    bool gone[BATCH_ROWS];
    batch->block = block;
    batch->arena = &block->arena;
    batch->gone = memset(gone, false, batch->n);
    batch->sequence = ((uint64_t)block->index << 34) + block->taken + 1;
    block->taken += batch->n;
    block->pending += block->loop.commit ? batch->n : 0;
    block->step->filter->take(batch, block->step->job);

    if (block->pending >= MOST_PENDING) {
        block_await_turn(block);
        flow_commit(block);
    }
    if (!block->pending) {
        flow_text(block);
        block_drain(block);
        arena_reset(&block->arena);
    }
}

/* The columns of rows that have the reader's own. */
static Vector *columns_of(Arena *arena, const Row *rows, size_t n)
{
    bool plain = true;
    for (size_t i = 0; i < n; i++)
        plain &= rows[i].plain;
    Vector *columns = arena_take(arena, rows->width * sizeof *columns);
    for (size_t i = 0; i < rows->width; i++)
        columns[i] = (Vector){rows, i, .plain = plain, .tabbed = true};
    return columns;
}

/* The columns of lines as their file has them. */
static Vector *columns_in_place(Block *block, const Row *lines, size_t n)
{
    const Layout *layout = &block->input->layout;
    size_t width = block->reader->columns.n;
    Vector *columns = arena_take(&block->arena, width * sizeof *columns);
    bool tabbed = layout->delimiter == '\t' || layout->verbatim;
    for (size_t i = 0; i < width; i++) {
        if (layout->from[i] != NOT_FOUND)
            columns[i] = (Vector){lines, layout->from[i], .plain = true, .tabbed = tabbed};
        else if (reader_is_used(block->reader, i))
            columns[i] = vector_of_field(&block->arena, str(layout->fixed[i]), n);
        else
            columns[i] = (Vector){0};
    }
    return columns;
}

void flow_page(Block *block, void *job)
{
    (void)job;
    Row rows[BATCH_ROWS];
    uint32_t lines[BATCH_ROWS];
    bool in_place;
    for (size_t n; (n = next_rows(block, rows, BATCH_ROWS, &in_place));) {
        for (size_t i = 0; i < n; i++)
            lines[i] = rows[i].line;
        Vector *columns =
            in_place ? columns_in_place(block, rows, n) : columns_of(&block->arena, rows, n);
        for (size_t i = 0; i < block->reader->columns.n; i++)
            if (!reader_is_used(block->reader, i))
                columns[i] = (Vector){0};
        take(block, &(Batch){.n = n, block->reader->columns.n, columns, lines});
    }
}

/* The rejects of rows that are in no page need their text while it is there. */
static void quote_rejects(Block *taker, Batch *batch)
{
    EACH_BLOCK (later, taker) {
        if (later->origin != taker->origin)
            continue;
        for (size_t i = later->bad.n; i-- && later->bad.item[i].line >= batch->lines[0];) {
            BadLine *bad = &later->bad.item[i];
            bad->text =
                arena_copy(&later->complaints, batch_text(batch, bad->line - batch->lines[0]));
        }
    }
}

/* A taker gets columns of its own, since it may change them. */
static void give_to(Block *taker, const Batch *batch)
{
    size_t width = taker->reader->columns.n;
    Vector *columns = arena_take(&taker->arena, width * sizeof *columns);
    const size_t *from = taker->input->layout.from;
    for (size_t i = 0; i < width; i++) {
        if (!reader_is_used(taker->reader, i))
            columns[i] = (Vector){0};
        else if (from[i] == NOT_FOUND)
            columns[i] = vector_of_field(&taker->arena, NULL_FIELD, batch->n);
        else
            columns[i] = batch->columns[from[i]];
    }
    take(taker, &(Batch){.n = batch->n, width, columns, batch->lines});
}

static void give(Block *block, Batch batch)
{
    uint32_t numbers[BATCH_ROWS];
    if (block->numbers_rows) {
        for (uint32_t i = 0, first = (uint32_t)block->handed; i < BATCH_ROWS; i++)
            numbers[i] = first + i;
        batch.lines = numbers;
    }
    block->handed += batch.n;
    EACH_TAKER (taker, block) {
        if (taker->bad.n && !taker->tolerant)
            continue;
        give_to(taker, &batch);
        if (block->numbers_rows)
            quote_rejects(taker, &batch);
    }
}

static void hand_on_all(Batch *batch)
{
    Block *block = batch->block;
    if (batch->n && block->command->writers[0]) {
        batch_put(batch, block->out);
        block->passed = block->out->text.n;
        block->passed_rows = block->out->count;
    }
    if (batch->n && block->then)
        give(block, *batch);
    arena_reset(&block->making);
    block_drain(block);
}

void hand_on_rows(Batch *batch, const uint32_t *rows, size_t n)
{
    Step *step = batch->block->step;
    Batch wanted = batch_slice(batch, 0, batch->n, 0);
    for (size_t i = 0; i < wanted.width; i++)
        if (!step_is_wanted(step, i))
            wanted.columns[i] = (Vector){0};
    Batch picked = batch_pick(&wanted, rows, n, 0);
    hand_on_all(&picked);
}

void hand_on(Batch *batch)
{
    uint32_t rows[BATCH_ROWS];
    if (memchr(batch->gone, true, batch->n))
        hand_on_rows(batch, rows, batch_list(batch, rows));
    else
        hand_on_all(batch);
}

void flow_text(Block *block)
{
    Rows *out = block->out;
    if (!block->then || out->text.n == block->passed)
        return;
    Str text = str_after(buf_str(&out->text), block->passed);
    scanner()->mark(&block->made, text, '\t');
    const uint32_t *first = block->made.lines.item, *odd = block->made.odd.item;
    made_of(block, block->origins.n ? *ARRAY_LAST(&block->origins) : 0);

    Row rows[BATCH_ROWS];
    for (size_t done = 0, count = block->made.lines.n - 1, n; done < count; done += n) {
        n = LESSER(count - done, BATCH_ROWS);
        for (size_t i = 0; i < n; i++, first++) {
            const uint32_t *start = block->made.starts.item + first[0];
            uint32_t width = first[1] - first[0];
            rows[i] = (Row){text.s, start, width, .plain = true};
            for (; *odd < start[width]; odd++)
                rows[i].plain &= text.s[*odd] != '\\' && text.s[*odd] != '\0';
        }
        const uint32_t *lines = block->numbers_rows ? NULL : block->origins.item + done;
        give(block, (Batch){block, n, rows->width, columns_of(&block->making, rows, n), lines,
                            .arena = &block->making});
        arena_reset(&block->making);
    }
    if (!block->command->writers[0])
        out->text.n = out->count = 0;
    block->passed = out->text.n;
    block->passed_rows = out->count;
    block->origins.n = 0;
}
