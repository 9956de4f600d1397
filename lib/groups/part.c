#include "groups/part.h"

#include <stdlib.h>

#include "system/file.h"

void part_append(Part *part, const Buf *records)
{
    buf_put(&part->table.records, buf_str(records));
    EACH_RECORD (record, records)
        part->table.count++;
}

void part_use_huge_pages(Part *part)
{
    Buf *buffers[] = {&part->table.records, &part->lists.keys.records, &part->lists.entries};
    for (size_t i = 0; i < COUNT(buffers); i++)
        if (buffers[i]->n >= HUGE_PAGE / 8)
            buf_use_huge_pages(buffers[i]);
}

void part_sort(Part *part, bool by_key)
{
    buf_free(&part->table.slots);
    (void)ARRAY_ROOM(&part->sorted, part->table.count);
    if (by_key)
        list_by_key(&part->sorted, &part->table.records);
    else
        EACH_RECORD (record, &part->table.records)
            *ARRAY_PUSH(&part->sorted) = record;
    sort_records(part->sorted.item, part->sorted.n);
}

static void add_sorted(Merge *merge, const RecordList *sorted, size_t from, size_t to)
{
    if (from < to)
        merge_add_sorted(merge, sorted->item + from, to - from);
}

void part_spill(Part *part, Store *store)
{
    Merge merge = {.store = store};
    add_sorted(&merge, &part->sorted, 0, part->sorted.n);
    SpilledRun run = merge_spill(&merge, part->table.records.n);
    *ARRAY_PUSH(&part->runs) = run;
    part->table.records.n = part->table.count = part->sorted.n = 0;
}

/* Moves the part's last runs to a merge, and returns their size. */
static uint64_t add_runs(Merge *merge, Part *part, size_t n)
{
    uint64_t size = 0;
    while (n--) {
        SpilledRun run = part->runs.item[--part->runs.n];
        merge_add_spilled(merge, run);
        size += run.size;
    }
    return size;
}

static void merge_last_runs(Part *part, Store *store, size_t n, unsigned merges)
{
    Merge merge = {.store = store};
    SpilledRun run = merge_spill(&merge, add_runs(&merge, part, n));
    run.merges = merges;
    *ARRAY_PUSH(&part->runs) = run;
}

void part_carry_runs(Part *part, Store *store, size_t width)
{
    for (size_t n; (n = part->runs.n) >= width;) {
        const SpilledRun *runs = part->runs.item;
        if (runs[n - width].merges != runs[n - 1].merges)
            break;
        merge_last_runs(part, store, width, runs[n - 1].merges + 1);
    }
}

void part_merge_runs(Part *part, Store *store)
{
    merge_last_runs(part, store, part->runs.n, 0);
}

void part_add_whole(Part *part, Merge *merge, bool keeps_runs)
{
    add_sorted(merge, &part->sorted, 0, part->sorted.n);
    if (keeps_runs)
        ARRAY_EACH (run, &part->runs)
            merge_add_piece(merge, run, 0);
    else
        add_runs(merge, part, part->runs.n);
}

void part_free_records(Part *part)
{
    table_free(&part->table);
    ARRAY_FREE(&part->sorted);
}

void part_free(Part *part)
{
    part_free_records(part);
    ARRAY_EACH (run, &part->runs)
        free(run->cuts);
    ARRAY_FREE(&part->runs);
}

static size_t piece_start(const Part *part, const RecordList *borders, size_t piece)
{
    size_t low = 0, high = part->sorted.n;
    if (piece == 0 || piece > borders->n)
        return piece ? high : low;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (record_compare(part->sorted.item[middle], borders->item[piece - 1]) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* False if the piece of a run is better merged as it is read. */
static bool pool_run(Pool *pool, const Store *store, SpilledRun piece)
{
    if (!pool->takes_runs || pool->records.n + piece.size > pool->limit)
        return false;
    spool_read(store->spool, buf_push(&pool->records, piece.size), piece.size, piece.offset);
    return true;
}

/* Copies a short stretch as far as there is room, and returns where it stopped. Each record is then
 * fetched from its scattered place only once. */
static size_t pool_stretch(Pool *pool, const Part *part, size_t from, size_t to)
{
    if (to - from > pool->longest_stretch)
        return from;
    Record *const *records = part->sorted.item;
    size_t at = from;
    for (; at < to && pool->records.n + record_size(records[at]) <= pool->limit; at++) {
        if (at + PREFETCH_AHEAD < to)
            record_prefetch(records[at + PREFETCH_AHEAD], record_size(records[at]));
        buf_put(&pool->records, record_bytes(records[at]));
    }
    return at;
}

void parts_add_piece(const Part *parts, size_t n, size_t piece, Pool *pool, Merge *merge)
{
    const Store *store = merge->store;
    pool->records.n = pool->sorted.n = 0;
    for (const Part *part = parts; part < parts + n; part++) {
        size_t from = piece_start(part, &store->borders, piece);
        size_t to = piece_start(part, &store->borders, piece + 1);
        add_sorted(merge, &part->sorted, pool_stretch(pool, part, from, to), to);
        ARRAY_EACH (run, &part->runs)
            if (!pool_run(pool, store, run_piece(run, piece)))
                merge_add_piece(merge, run, piece);
    }
    EACH_RECORD (record, &pool->records)
        *ARRAY_PUSH(&pool->sorted) = record;
    sort_records(pool->sorted.item, pool->sorted.n);
    add_sorted(merge, &pool->sorted, 0, pool->sorted.n);
}

void pool_free(Pool *pool)
{
    buf_free(&pool->records);
    ARRAY_FREE(&pool->sorted);
}
