#include "groups/lists.h"

#include <stdlib.h>

#include "system/file.h"

enum { ITEMS_PER_RECORD = 128, FEW_ITEMS = 64, STRIDE = 16, HALF_LINE = 32 };

typedef struct {
    uint32_t key;
    ListItem item;
} Entry;

/* A key's record is padded so that most lie within one line of the cache. */
static Record *add_key(Table *keys, Slot *slot, const Record *record)
{
    size_t length = sizeof(uint32_t);
    length += -(sizeof(Record) + length + record->key_length) % HALF_LINE;
    *slot = (Slot){(uint32_t)record->order, table_place(keys->records.n)};
    Record *key = record_push(&keys->records, record->order, record->key_length, length);
    *RECORD_VALUE(uint32_t, key) = (uint32_t)keys->count++;
    copy_with_slack(key->bytes + length, record_key(record));
    return key;
}

static inline void add_entry(Lists *lists, const Record *record)
{
    Table *keys = &lists->keys;
    if (2 * keys->count >= keys->mask)
        table_grow(keys);
    Slot *slot = table_probe(keys, record->order, record_key(record));
    const Record *key = slot->place ? table_record(keys, slot->place) : add_key(keys, slot, record);
    Entry *entry = buf_push(&lists->entries, sizeof *entry);
    __builtin_prefetch(entry + STRIDE, 1);
    entry->key = *RECORD_VALUE(const uint32_t, key);
    entry->item = *RECORD_VALUE(const ListItem, record);
}

/* A record's slot is asked for two strides before its turn, and its key one stride before. */
void lists_add(Lists *lists, const Buf *records, Table *others)
{
    enum { RING = 4 * STRIDE };
    const Record *ring[RING];
    Table *keys = &lists->keys;
    for (size_t at = 0, n = 0, step = 0; step < n + 2 * STRIDE; step++) {
        if (at < records->n) {
            const Record *record = ring[n++ % RING] = (const void *)(records->s + at);
            table_prefetch_slot(keys, record->order);
            at += record_size(record);
        }
        if (step - STRIDE < n)
            __builtin_prefetch(table_guess(keys, ring[(step - STRIDE) % RING]->order));
        if (step < 2 * STRIDE)
            continue;
        const Record *record = ring[(step - 2 * STRIDE) % RING];
        if (record->value_length == sizeof(ListItem)) {
            add_entry(lists, record);
        } else {
            buf_put(&others->records, record_bytes(record));
            others->count++;
        }
    }
}

void lists_park(Lists *lists, Store *store)
{
    SpilledRun run = {store_reserve(store, lists->entries.n), .size = lists->entries.n};
    spool_write(store->spool, buf_str(&lists->entries), run.offset);
    if (!lists->parked.n) /* they will not be as many again */
        buf_free(&lists->entries);
    lists->entries.n = 0;
    *ARRAY_PUSH(&lists->parked) = run;
    lists->parked_size += run.size;
}

void lists_unpark(Lists *lists, const Store *store)
{
    if (lists->parked.n)
        buf_room(&lists->entries, lists->parked_size);
    ARRAY_EACH (run, &lists->parked)
        spool_read(store->spool, buf_push(&lists->entries, run->size), run->size, run->offset);
    ARRAY_FREE(&lists->parked);
    lists->parked_size = 0;
}

size_t lists_footprint(const Lists *lists)
{
    return buf_footprint(&lists->keys.records) + lists->keys.slots.n +
           buf_footprint(&lists->entries);
}

static inline uint64_t rank_of(const ListItem *item)
{
    return load_be64(item->rank);
}

static int by_rank(const void *a, const void *b)
{
    return ORDER(rank_of(a), rank_of(b));
}

static void insertion_sort(ListItem *items, size_t n)
{
    for (size_t i = 1, k; i < n; i++) {
        ListItem item = items[i];
        for (k = i; k > 0 && rank_of(&item) < rank_of(&items[k - 1]); k--)
            items[k] = items[k - 1];
        items[k] = item;
    }
}

/* Deals the items into equal ranges of rank, which leaves little to sort unless they crowd. */
static void sort_items(const ListItem *items, size_t n, ListItem *sorted)
{
    enum { MOST_BITS = 11 };
    uint64_t least = UINT64_MAX, most = 0;
    for (size_t i = 0; i < n; i++) {
        least = LESSER(least, rank_of(&items[i]));
        most = GREATER(most, rank_of(&items[i]));
    }
    int bits = LESSER(65 - __builtin_clzll(n), MOST_BITS);
    int shift = GREATER(64 - __builtin_clzll((most - least) | 1) - bits, 0);
    size_t ranges = ((most - least) >> shift) + 1;
    uint32_t next[1 << MOST_BITS], start = 0, fullest = 0;
    memset(next, 0, ranges * sizeof *next);
    for (size_t i = 0; i < n; i++)
        next[(rank_of(&items[i]) - least) >> shift]++;
    for (size_t range = 0; range < ranges; range++) {
        uint32_t count = next[range];
        fullest = GREATER(fullest, count);
        next[range] = start;
        start += count;
    }
    for (size_t i = 0; i < n; i++)
        sorted[next[(rank_of(&items[i]) - least) >> shift]++] = items[i];
    if (fullest > FEW_ITEMS)
        qsort(sorted, n, sizeof *sorted, by_rank);
    else
        insertion_sort(sorted, n);
}

/* Puts the items of each key side by side. Returns where those of each key end. */
static uint32_t *group_items(const Lists *lists, Buf *grouped)
{
    const Entry *entries = (const void *)lists->entries.s;
    size_t n = lists->entries.n / sizeof *entries;
    uint32_t *next = allocate(lists->keys.count + 1, sizeof *next);
    for (size_t i = 0; i < n; i++)
        next[entries[i].key + 1]++;
    for (size_t key = 1; key < lists->keys.count; key++)
        next[key] += next[key - 1];
    grouped->n = 0;
    ListItem *items = buf_push(grouped, n * sizeof *items);
    for (size_t i = 0; i < n; i++)
        items[next[entries[i].key]++] = entries[i].item;
    return next;
}

static void put_list(Table *out, const Record *key, const ListItem *items, size_t n)
{
    for (size_t at = 0; at < n; at += ITEMS_PER_RECORD) {
        Str some = {(const char *)(items + at), LESSER(n - at, ITEMS_PER_RECORD) * sizeof *items};
        record_append(&out->records, key->order, record_key(key), some);
        out->count++;
    }
}

void lists_close(Lists *lists, Table *others, Buf *scratch, bool sorts)
{
    if (!lists->keys.count)
        return;
    uint32_t *ends = group_items(lists, scratch), start = 0;
    const ListItem *items = (const void *)scratch->s;
    ARRAY(ListItem) sorted = {0};

    /* The entries' memory takes the records, since new pages are slow. */
    lists->entries.n = 0;
    buf_put(&lists->entries, buf_str(&others->records));
    buf_swap(&lists->entries, &others->records);
    buf_free(&lists->entries);
    EACH_RECORD (key, &lists->keys.records) {
        uint32_t end = ends[*RECORD_VALUE(uint32_t, key)];
        if (sorts)
            sort_items(items + start, end - start, ARRAY_ROOM(&sorted, end - start));
        put_list(others, key, sorts ? sorted.item : items + start, end - start);
        start = end;
    }
    ARRAY_FREE(&sorted);
    table_free(&lists->keys);
    free(ends);
}
