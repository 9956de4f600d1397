#include "points.h"

#include <unistd.h>

#include "groups/part.h"
#include "system/file.h"

typedef struct {
    Grid grid;
    Zone county;
    TimeSpan seen;
} Cell;

/* One user's. Past the first few, a cell may be there more than once, until they are merged. */
typedef struct {
    Part spilled; /* if they outgrow the memory: records of their grids, counties and spans */
    Store store;
    ARRAY(Cell) list;
    size_t merged; /* how many the list had when they last were */
} Cells;

enum { FEW_CELLS = 32 };

static inline int compare_cells(const Cell *a, const Cell *b)
{
    return a->grid != b->grid ? ORDER(a->grid, b->grid) : ORDER(a->county, b->county);
}

static int by_place(const void *a, const void *b)
{
    return compare_cells(a, b);
}

static inline void widen(TimeSpan *span, TimeSpan more)
{
    span->first = LESSER(span->first, more.first);
    span->last = GREATER(span->last, more.last);
}

static void combine_spans(void *into, const void *from, const void *context)
{
    (void)context;
    widen(into, *(const TimeSpan *)from);
}

static void sort_cells(Cell *cells, size_t n)
{
    if (n > FEW_CELLS) {
        qsort(cells, n, sizeof *cells, by_place);
        return;
    }
    for (size_t i = 1, k; i < n; i++) {
        Cell cell = cells[i];
        for (k = i; k > 0 && compare_cells(&cell, &cells[k - 1]) < 0; k--)
            cells[k] = cells[k - 1];
        cells[k] = cell;
    }
}

static void merge_cells(Cells *cells)
{
    sort_cells(cells->list.item, cells->list.n);
    Cell *last = cells->list.item;
    ARRAY_EACH (cell, &cells->list) {
        if (compare_cells(last, cell) == 0)
            widen(&last->seen, cell->seen);
        else
            *++last = *cell;
    }
    cells->merged = cells->list.n = (size_t)(last - cells->list.item) + 1;
}

static void spill_cells(Cells *cells)
{
    enum { MERGE_WIDTH = 16 };
    Part *part = &cells->spilled;
    if (cells->store.spool < 0)
        cells->store.spool = spool_open();
    ARRAY_EACH (cell, &cells->list) {
        uint32_t county = htobe32(cell->county);
        record_append(&part->table.records, cell->grid, BYTES(county), BYTES(cell->seen));
    }
    part->table.count = cells->list.n;
    part_sort(part, false);
    part_spill(part, &cells->store);
    part_carry_runs(part, &cells->store, MERGE_WIDTH);
    cells->list.n = cells->merged = 0;
}

static inline void add_row(Cells *cells, FeedRow row)
{
    TimeSpan seen = {row.time, row.time + row.seconds};
    for (size_t n = cells->list.n, back = 1; back <= LESSER(n, FEW_CELLS); back++) {
        Cell *cell = &cells->list.item[n - back];
        if (cell->grid == row.grid && cell->county == row.county) {
            widen(&cell->seen, seen);
            return;
        }
    }
    *ARRAY_PUSH(&cells->list) = (Cell){row.grid, row.county, seen};
}

static void add_rows(Cells *cells, const Record *list, size_t most_cells)
{
    const ListItem *items = RECORD_VALUE(const ListItem, list);
    for (size_t i = 0, n = list->value_length / sizeof *items; i < n; i++) {
        FeedRow row = row_unpack(&items[i]);
        if (row.county)
            add_row(cells, row);
    }
    if (cells->list.n > 2 * cells->merged + FEW_CELLS)
        merge_cells(cells);
    if (cells->merged > most_cells)
        spill_cells(cells);
}

static void put_point(Rows *out, Str user, const Cell *cell)
{
    Point centre = grid_centre(cell->grid);
    put_field(out, user);
    put_degrees(&out->text, centre.x);
    end_field(out);
    put_degrees(&out->text, centre.y);
    end_field(out);
    put_grid(&out->text, cell->grid);
    end_field(out);
    put_count(out, cell->county);
    put_count(out, (uint64_t)(cell->seen.last - cell->seen.first) / MINUTE);
    put_stamp(&out->text, cell->seen.first);
    end_field(out);
    put_stamp(&out->text, cell->seen.last);
    end_field(out);
    end_row(out);
}

static void put_spilled(Block *block, Str user, Cells *cells)
{
    Merge merge = {.store = &cells->store};
    spill_cells(cells);
    part_add_whole(&cells->spilled, &merge, false);
    for (const Record *record; (record = merge_next(&merge)); block_drain(block))
        put_point(block->out, user,
                  &(Cell){record->order, load_be32(record_key(record).s),
                          *RECORD_VALUE(const TimeSpan, record)});
    merge_free(&merge);
}

static void put_cells(Block *block, Str user, Cells *cells)
{
    if (cells->spilled.runs.n)
        put_spilled(block, user, cells);
    if (cells->list.n)
        merge_cells(cells);
    ARRAY_EACH (cell, &cells->list) {
        put_point(block->out, user, cell);
        block_drain(block);
    }
    cells->list.n = cells->merged = 0;
}

void write_points(Block *block, Merge *records, void *context)
{
    enum { BYTES_PER_CELL = 256 }; /* at most, while they are spilled */
    const Command *command = ((const Feed *)context)->command;
    size_t most_cells = command->memory / 8 / command->threads / BYTES_PER_CELL;
    Buf *user = &block->scratch;
    Cells cells = {.store = {combine_spans, .spool = -1, .buffer_size = 16 << 10}};
    for (const Record *next = merge_next(records); next;) {
        user->n = 0;
        buf_put(user, record_key(next));
        for (; next && has_key(next, buf_str(user)); next = merge_next(records))
            if (is_list_of_rows(next))
                add_rows(&cells, next, most_cells);
        put_cells(block, buf_str(user), &cells);
    }
    ARRAY_FREE(&cells.list);
    part_free(&cells.spilled);
    if (cells.store.spool >= 0)
        close(cells.store.spool);
}
