#include "groups/merge.h"

#include <fcntl.h>
#include <stdlib.h>

#include "system/file.h"

typedef struct Cursor {
    Record *const *next, *const *end; /* in memory */
    SpilledRun spilled;
    uint64_t loaded; /* bytes of it */
    bool is_whole;
    Buf buffer;
    size_t at;
} Cursor;

static void load(const Store *store, Cursor *cursor, size_t wanted)
{
    Buf *buffer = &cursor->buffer;
    if (buffer->n - cursor->at >= wanted)
        return;
    buf_drop(buffer, cursor->at);
    cursor->at = 0;
    size_t size = LESSER(GREATER(wanted, store->buffer_size) - buffer->n,
                         cursor->spilled.size - cursor->loaded);
    spool_read(store->spool, buf_push(buffer, size), size, cursor->spilled.offset + cursor->loaded);
    cursor->loaded += size;
}

static const Record *advance(const Store *store, Cursor *cursor)
{
    if (cursor->next != cursor->end) {
        if (cursor->end - cursor->next > PREFETCH_AHEAD)
            record_prefetch(cursor->next[PREFETCH_AHEAD], record_size(*cursor->next));
        return *cursor->next++;
    }
    if (cursor->loaded == cursor->spilled.size && cursor->at == cursor->buffer.n)
        return NULL;
    load(store, cursor, sizeof(Record));
    size_t size = record_size((void *)(cursor->buffer.s + cursor->at));
    load(store, cursor, size);
    cursor->at += size;
    return (void *)(cursor->buffer.s + cursor->at - size);
}

static void free_cursor(const Store *store, Cursor *cursor)
{
    if (cursor->is_whole)
        fallocate(store->spool, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                  (off_t)cursor->spilled.offset, (off_t)cursor->spilled.size);
    buf_free(&cursor->buffer);
}

static inline bool precedes(const MergeHead *a, const MergeHead *b)
{
    return a->order != b->order ? a->order < b->order : record_compare(a->record, b->record) < 0;
}

static void sift_up(MergeHead *heap, size_t i, MergeHead head)
{
    for (; i > 0 && precedes(&head, &heap[(i - 1) / 2]); i = (i - 1) / 2)
        heap[i] = heap[(i - 1) / 2];
    heap[i] = head;
}

static void add_cursor(Merge *merge, Cursor start)
{
    Cursor *cursor = ARRAY_PUSH(&merge->cursors);
    *cursor = start;
    const Record *record = advance(merge->store, cursor);
    if (!record) {
        free_cursor(merge->store, cursor);
        return;
    }
    (void)ARRAY_PUSH(&merge->heap);
    sift_up(merge->heap.item, merge->heap.n - 1,
            (MergeHead){record->order, record, merge->cursors.n - 1});
}

void merge_add_sorted(Merge *merge, Record *const *records, size_t n)
{
    add_cursor(merge, (Cursor){.next = records, .end = records + n});
}

void merge_add_spilled(Merge *merge, SpilledRun run)
{
    free(run.cuts);
    add_cursor(merge, (Cursor){.spilled = run, .is_whole = true});
    merge->folds = merge->store->combine != NULL;
}

void merge_add_piece(Merge *merge, const SpilledRun *run, size_t piece)
{
    add_cursor(merge, (Cursor){.spilled = run_piece(run, piece)});
    merge->folds = merge->store->combine != NULL;
}

/* The top's successor most likely belongs near the bottom: the gap is moved all the way down
 * first, which takes one comparison a level and no guess at its outcome. */
static void pop(Merge *merge)
{
    MergeHead *heap = merge->heap.item, head = heap[0];
    Cursor *cursor = &merge->cursors.item[head.cursor];
    if ((head.record = advance(merge->store, cursor))) {
        head.order = head.record->order;
    } else {
        free_cursor(merge->store, cursor);
        head = heap[--merge->heap.n];
    }
    size_t gap = 0, n = merge->heap.n;
    for (size_t child; (child = 2 * gap + 1) < n; gap = child) {
        child += child + 1 < n && precedes(&heap[child + 1], &heap[child]);
        heap[gap] = heap[child];
    }
    sift_up(heap, gap, head);
}

static const Record *top(const Merge *merge)
{
    return merge->heap.n ? merge->heap.item->record : NULL;
}

const Record *merge_next(Merge *merge)
{
    if (merge->taken)
        pop(merge);
    const Record *first = top(merge);
    merge->taken = first && !merge->folds;
    if (!first || !merge->folds)
        return first;

    merge->folded.n = 0;
    Record *sum = memcpy(buf_push(&merge->folded, record_size(first)), first, record_size(first));
    for (;;) {
        pop(merge);
        const Record *next = top(merge);
        if (!next || next->order != sum->order || !str_equal(record_key(next), record_key(sum)))
            return sum;
        store_combine(merge->store, sum, next->bytes);
    }
}

static void extend_run(const Store *store, SpilledRun *run, Buf *records)
{
    spool_write(store->spool, buf_str(records), run->offset + run->size);
    run->size += records->n;
    records->n = 0;
}

SpilledRun merge_spill(Merge *merge, uint64_t size)
{
    Store *store = merge->store;
    SpilledRun run = {.offset = store_reserve(store, size)};
    const RecordList *borders = &store->borders;
    run.cuts = allocate(borders->n + 2, sizeof *run.cuts);
    Buf out = {0};
    size_t piece = 0;
    for (const Record *record; (record = merge_next(merge));) {
        while (piece < borders->n && record_compare(record, borders->item[piece]) >= 0)
            run.cuts[++piece] = run.size + out.n;
        buf_put(&out, record_bytes(record));
        if (out.n >= 4 * store->buffer_size)
            extend_run(store, &run, &out);
    }
    extend_run(store, &run, &out);
    while (piece <= borders->n)
        run.cuts[++piece] = run.size;
    buf_free(&out);
    merge_free(merge);
    return run;
}

void merge_free(Merge *merge)
{
    for (size_t i = 0; i < merge->heap.n; i++)
        free_cursor(merge->store, &merge->cursors.item[merge->heap.item[i].cursor]);
    ARRAY_FREE(&merge->cursors);
    ARRAY_FREE(&merge->heap);
    buf_free(&merge->folded);
}
