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

/* Asks for the record in the first slot, right or not: a search would often be mispredicted. */
__attribute__((always_inline)) static inline void prefetch_first_guess(const Table *table,
                                                                       uint64_t hash, size_t size)
{
    uint32_t place = table_slot(table, (uint32_t)hash)->place;
    const char *record = (const char *)table_record(table, place + !place);
    __builtin_prefetch(record);
    __builtin_prefetch(record + sizeof(Record) + size + SHORT_TEXT / 2);
}

/* Returns the offset of the key's record. The table has room for one more. */
__attribute__((always_inline)) static inline size_t fold_key(Table *table, uint64_t hash, Str key,
                                                             size_t value_length)
{
    Slot *slot = probe(table, hash, key);
    if (!slot->place) {
        *slot =
            (Slot){(uint32_t)hash, table_place(append_blank(&table->records, key, value_length))};
        table->count++;
    }
    return (size_t)((char *)table_record(table, slot->place) - table->records.s);
}

size_t fold_keys(Table *shared, const Str *keys, size_t n, size_t value_length, size_t *offsets)
{
    enum { STRIDE = 16 };
    while (2 * (shared->count + n) >= shared->mask)
        table_grow(shared);
    Table own = *shared, *table = &own; /* so that it can stay in registers */
    uint64_t hashes[BATCH_ROWS];
    for (size_t i = 0; i < n; i++)
        hashes[i] = hash_key(keys[i]);
    bool is_large = table->records.n >= CACHED_TABLE;
    for (size_t i = 0; is_large && i < LESSER(n, 2 * STRIDE); i++)
        table_prefetch_slot(table, hashes[i]);
    for (size_t i = 0; i < n; i++) {
        if (is_large && i + 2 * STRIDE < n)
            table_prefetch_slot(table, hashes[i + 2 * STRIDE]);
        if (is_large && i + STRIDE < n)
            prefetch_first_guess(table, hashes[i + STRIDE], value_length + keys[i + STRIDE].n);
        offsets[i] = fold_key(table, hashes[i], keys[i], value_length);
    }
    size_t added = own.count - shared->count;
    *shared = own;
    return n - added;
}
