/* A hash table of records that lie end to end in one buffer, in the order they were added.
 * A zeroed Table is empty. Adding may move the records. Threads may share one that none changes. */
#pragma once

#include "bytes/buf.h"
#include "bytes/hash.h"

/* The value comes first and is aligned to 8 bytes, so it can be a struct; the key follows. */
typedef struct {
    uint64_t order; /* for whoever sorts records; the table does not look at it */
    uint32_t key_length, value_length;
    char bytes[];
} Record;

static inline Str record_key(const Record *record)
{
    return (Str){record->bytes + record->value_length, record->key_length};
}

static inline Str record_value(const Record *record)
{
    return (Str){record->bytes, record->value_length};
}

#define RECORD_VALUE(type, record) ((type *)(void *)(record)->bytes)

static inline size_t record_size(const Record *record)
{
    return (sizeof *record + record->key_length + record->value_length + 7) & ~(size_t)7;
}

/* Adds a record whose bytes the caller fills in. */
static inline Record *record_push(Buf *records, uint64_t order, size_t key_length,
                                  size_t value_length)
{
    Record head = {order, (uint32_t)key_length, (uint32_t)value_length};
    Record *record = buf_push(records, record_size(&head));
    /* Copied whole, the head would be read back from the stack before its stores have landed. */
    record->order = head.order;
    record->key_length = head.key_length;
    record->value_length = head.value_length;
    return record;
}

static inline void record_fill(Record *record, Str key, Str value)
{
    memcpy(record->bytes, value.s, value.n);
    memcpy(record->bytes + value.n, key.s, key.n);
}

static inline Record *record_append(Buf *records, uint64_t order, Str key, Str value)
{
    Record *record = record_push(records, order, key.n, value.n);
    record_fill(record, key, value);
    return record;
}

static inline Str record_bytes(const Record *record)
{
    return (Str){(const char *)record, record_size(record)};
}

#define EACH_RECORD(record, records)                      \
    for (Record *record = (Record *)(void *)(records)->s; \
         (char *)record != (records)->s + (records)->n;   \
         record = (Record *)(void *)((char *)record + record_size(record)))

typedef struct {
    uint32_t hash;  /* its low bits */
    uint32_t place; /* 1 + the record's offset / 8; 0 in an empty slot */
} Slot;

#define TABLE_MOST_BYTES ((size_t)16 << 30) /* well within what a slot can point to */

typedef struct {
    Buf records;
    Buf slots; /* mask + 1 of them, or none */
    size_t count, mask;
    size_t usual_size; /* of a record, as of when the slots last grew */
} Table;

/* Where the search for a hash begins; it goes on at hash + 1. */
static inline Slot *table_slot(const Table *table, size_t hash)
{
    return (Slot *)(void *)table->slots.s + (hash & table->mask);
}

static inline uint32_t table_place(size_t offset)
{
    return (uint32_t)(offset / 8 + 1);
}

static inline Record *table_record(const Table *table, uint32_t place)
{
    return (Record *)(void *)(table->records.s + (size_t)(place - 1) * 8);
}

static inline bool has_key(const Record *record, Str key)
{
    return record->key_length == key.n && same_bytes(record_key(record).s, key.s, key.n);
}

/* The slot that has the key, or else the empty one where it belongs. The table has slots. */
static inline Slot *table_probe(const Table *table, uint64_t hash, Str key)
{
    for (size_t i = (uint32_t)hash;; i++) {
        Slot *slot = table_slot(table, i);
        if (!slot->place ||
            (slot->hash == (uint32_t)hash && has_key(table_record(table, slot->place), key)))
            return slot;
    }
}

static inline Record *table_find(const Table *table, uint64_t hash, Str key)
{
    uint32_t place = table->count ? table_probe(table, hash, key)->place : 0;
    return place ? table_record(table, place) : NULL;
}

void table_grow(Table *table);

/* Adds a record and returns NULL, unless the key is there: then returns the record that has it. */
static inline Record *table_add(Table *table, uint64_t hash, uint64_t order, Str key, Str value)
{
    if (2 * table->count >= table->mask)
        table_grow(table);
    Slot *slot = table_probe(table, hash, key);
    if (slot->place)
        return table_record(table, slot->place);
    *slot = (Slot){(uint32_t)hash, table_place(table->records.n)};
    table->count++;
    record_append(&table->records, order, key, value);
    return NULL;
}

/* A lookup misses the cache twice. Ask for the slot well ahead, and for the record after that. */
enum { PREFETCH_AHEAD = 8 };

__attribute__((always_inline)) static inline void table_prefetch_slot(const Table *table,
                                                                      uint64_t hash)
{
    if (!table->mask)
        return;
    __builtin_prefetch(table_slot(table, (uint32_t)hash));
    /* The search may reach the next line of the cache. */
    __builtin_prefetch(table_slot(table, (uint32_t)hash + 2));
}

/* The record that most likely has this hash, found without a look at any record; or NULL. */
static inline const Record *table_guess(const Table *table, uint64_t hash)
{
    for (size_t i = (uint32_t)hash; table->mask; i++) {
        const Slot *slot = table_slot(table, i);
        if (!slot->place)
            break;
        if (slot->hash == (uint32_t)hash)
            return table_record(table, slot->place);
    }
    return NULL;
}

/* The size is a guess, since it stands in the record. A call that only prefetches would be
 * optimised away. */
__attribute__((always_inline)) static inline void record_prefetch(const Record *record, size_t size)
{
    enum { LINE = 64, MOST = 6 * LINE };
    size = LESSER(size, MOST);
    for (size_t at = 0; at < size; at += LINE)
        __builtin_prefetch((const char *)record + at);
    __builtin_prefetch((const char *)record + size - 1);
}

__attribute__((always_inline)) static inline void table_prefetch_record(const Table *table,
                                                                        uint64_t hash)
{
    const Record *record = table_guess(table, hash);
    if (record)
        record_prefetch(record, table->usual_size);
}

size_t table_footprint(const Table *table); /* with room for its slots to double */
void table_clear(Table *table);             /* keeps the memory */
void table_reuse(Table *table);             /* keeps it only if that is quick to clear */
void table_free(Table *table);
