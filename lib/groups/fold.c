#include "groups/fold.h"

/* True if the record was combined with one that was there. */
__attribute__((always_inline)) static inline bool fold_record(const Store *store, Table *table,
                                                              const Record *record, uint64_t hash)
{
    Record *known = table_add(table, hash, record->order, record_key(record), record_value(record));
    if (known)
        store_combine(store, known, record->bytes);
    return known != NULL;
}

size_t fold_at_once(const Store *store, Table *table, const Buf *records)
{
    size_t hits = 0;
    EACH_RECORD (record, records)
        hits += fold_record(store, table, record, hash_str(record_key(record)));
    return hits;
}

/* A record's slot is asked for two strides before its turn, and what that points to one stride
 * before. (Asked for all at once, most would not be fetched.) */
size_t fold_records(const Store *store, Table *table, const Buf *records)
{
    enum { STRIDE = 16, RING = 4 * STRIDE };
    const Record *ring[RING];
    uint64_t hashes[RING];
    size_t hits = 0, n = 0;
    for (size_t at = 0, step = 0; step < n + 2 * STRIDE; step++) {
        if (at < records->n) {
            const Record *record = (const void *)(records->s + at);
            size_t i = n++ % RING;
            ring[i] = record;
            hashes[i] = hash_str(record_key(record));
            table_prefetch_slot(table, hashes[i]);
            at += record_size(record);
        }
        if (step - STRIDE < n)
            table_prefetch_record(table, hashes[(step - STRIDE) % RING]);
        if (step >= 2 * STRIDE) {
            size_t i = (step - 2 * STRIDE) % RING;
            hits += fold_record(store, table, ring[i], hashes[i]);
        }
    }
    return hits;
}

size_t fold_keys(Table *table, const Str *keys, size_t n, size_t value_length, size_t *offsets)
{
    enum { AHEAD = 16 };
    uint64_t hashes[BATCH_ROWS];
    bool is_large = table->records.n >= CACHED_TABLE;
    while (2 * (table->count + n) >= table->mask)
        table_grow(table);
    for (size_t i = 0; i < n; i++) {
        hashes[i] = hash_str(keys[i]);
        table_prefetch_slot(table, hashes[i]);
    }
    size_t known = table->count;
    for (size_t i = 0; i < n; i++) {
        if (is_large && i + AHEAD < n)
            table_prefetch_record(table, hashes[i + AHEAD]);
        Slot *slot = table_probe(table, hashes[i], keys[i]);
        if (!slot->place) {
            size_t offset = append_blank(&table->records, keys[i], value_length);
            *slot = (Slot){(uint32_t)hashes[i], table_place(offset)};
            table->count++;
        }
        offsets[i] = (size_t)((char *)table_record(table, slot->place) - table->records.s);
    }
    return n - (table->count - known);
}
