#include "groups/fold.h"

#include "values/short.h"

/* For these tables alone. The key has slack. */
static inline uint64_t hash_key(Str key)
{
    if (key.n > SHORT_TEXT)
        return hash_str(key);
    Words words = first_bytes(short_load(key.s), key.n);
    return XXH3_avalanche(
        XXH3_mul128_fold64(words.low ^ XXH_PRIME64_1, words.high ^ XXH_PRIME64_2 ^ key.n));
}

/* As table_probe, for a key that has slack. */
__attribute__((always_inline)) static inline Slot *probe(const Table *table, uint64_t hash, Str key)
{
    for (size_t i = (uint32_t)hash;; i++) {
        Slot *slot = table_slot(table, i);
        if (!slot->place)
            return slot;
        const Record *record = table_record(table, slot->place);
        if (slot->hash == (uint32_t)hash && record->key_length == key.n &&
            same_with_slack(record_key(record).s, key))
            return slot;
    }
}

/* True if the record was combined with one that was there. */
__attribute__((always_inline)) static inline bool fold_record(const Store *store, Table *table,
                                                              const Record *record, uint64_t hash)
{
    if (2 * table->count >= table->mask)
        table_grow(table);
    Slot *slot = probe(table, hash, record_key(record));
    if (slot->place) {
        store_combine(store, table_record(table, slot->place), record->bytes);
        return true;
    }
    *slot = (Slot){(uint32_t)hash, table_place(table->records.n)};
    table->count++;
    copy_with_slack(buf_push(&table->records, record_size(record)), record_bytes(record));
    return false;
}

size_t fold_at_once(const Store *store, Table *table, const Buf *records)
{
    size_t hits = 0;
    EACH_RECORD (record, records)
        hits += fold_record(store, table, record, hash_key(record_key(record)));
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
            hashes[i] = hash_key(record_key(record));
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
        hashes[i] = hash_key(keys[i]);
        table_prefetch_slot(table, hashes[i]);
    }
    size_t known = table->count;
    for (size_t i = 0; i < n; i++) {
        if (is_large && i + AHEAD < n)
            table_prefetch_record(table, hashes[i + AHEAD]);
        Slot *slot = probe(table, hashes[i], keys[i]);
        if (!slot->place) {
            size_t offset = append_blank(&table->records, keys[i], value_length);
            *slot = (Slot){(uint32_t)hashes[i], table_place(offset)};
            table->count++;
        }
        offsets[i] = (size_t)((char *)table_record(table, slot->place) - table->records.s);
    }
    return n - (table->count - known);
}
