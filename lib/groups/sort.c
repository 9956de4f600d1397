#include "groups/sort.h"

#include <stdlib.h>

/* A radix sort, most significant bits first, on one word of each record at a time: `order`, then
 * the key eight bytes at a time, then the value. */
typedef struct {
    uint64_t word;
    Record *record;
} Entry;

enum { FEW = 12, MOST_BITS = 11, DEEPEST = 48 };

static inline bool precedes(const Entry *a, const Entry *b)
{
    return a->word != b->word ? a->word < b->word : record_compare(a->record, b->record) < 0;
}

static void insertion_sort(Entry *entries, size_t n)
{
    for (size_t i = 1, k; i < n; i++) {
        Entry entry = entries[i];
        for (k = i; k > 0 && precedes(&entry, &entries[k - 1]); k--)
            entries[k] = entries[k - 1];
        entries[k] = entry;
    }
}

static int compare_entries(const void *a, const void *b)
{
    return record_compare(((const Entry *)a)->record, ((const Entry *)b)->record);
}

typedef struct {
    size_t offset; /* of the next word */
    bool in_value;
} Reach;

/* Gives entries whose words are equal their next. False if words cannot tell them apart. */
static bool next_words(Entry *entries, size_t n, Reach *reach)
{
    enum { AHEAD = 2 * PREFETCH_AHEAD };
    size_t longest = 0, shortest = SIZE_MAX;
    for (size_t i = 0; i < n; i++) {
        if (i + AHEAD < n)
            record_prefetch(entries[i + AHEAD].record, record_size(entries[i].record));
        Str bytes =
            reach->in_value ? record_value(entries[i].record) : record_key(entries[i].record);
        entries[i].word = word_at(bytes, reach->offset);
        longest = GREATER(longest, bytes.n);
        shortest = LESSER(shortest, bytes.n);
    }
    if (reach->offset < longest)
        reach->offset += 8;
    else if (!reach->in_value && shortest == longest)
        *reach = (Reach){.in_value = true};
    else
        return false;
    return true;
}

static uint64_t differing_bits(const Entry *entries, size_t n)
{
    uint64_t bits = 0;
    for (size_t i = 1; i < n; i++)
        bits |= entries[i].word ^ entries[0].word;
    return bits;
}

static void sort_entries(Entry *entries, Entry *spare, size_t n, Reach reach, int depth)
{
    uint64_t differing;
    while (!(differing = differing_bits(entries, n)) && next_words(entries, n, &reach))
        ;
    if (n <= FEW) {
        insertion_sort(entries, n);
        return;
    }
    if (!differing || depth == DEEPEST) {
        qsort(entries, n, sizeof *entries, compare_entries);
        return;
    }
    int top = 64 - __builtin_clzll(differing), bits = LESSER(64 - __builtin_clzll(n), MOST_BITS);
    int shift = GREATER(top - bits, 0);
    uint32_t mask = (1U << bits) - 1, next[1 << MOST_BITS];
    memset(next, 0, sizeof *next << bits);
    for (size_t i = 0; i < n; i++)
        next[entries[i].word >> shift & mask]++;
    for (uint32_t b = 0, start = 0; b <= mask; b++) {
        start += next[b];
        next[b] = start - next[b];
    }
    for (size_t i = 0; i < n; i++)
        spare[next[entries[i].word >> shift & mask]++] = entries[i];
    memcpy(entries, spare, n * sizeof *entries);
    for (uint32_t b = 0, start = 0; b <= mask; start = next[b++])
        if (next[b] - start > 1)
            sort_entries(entries + start, spare, next[b] - start, reach, depth + 1);
}

void list_by_key(RecordList *list, const Buf *records)
{
    EACH_RECORD (record, records) {
        __builtin_prefetch((char *)record + 2048, 1);
        __builtin_prefetch((char *)record + 2048 + 64, 1);
        record->order = word_at(record_key(record), 0);
        *ARRAY_PUSH(list) = record;
    }
}

void sort_records(Record **records, size_t n)
{
    if (n < 2)
        return;
    Entry *entries = reallocate(NULL, 2 * n, sizeof *entries);
    for (size_t i = 0; i < n; i++)
        entries[i] = (Entry){records[i]->order, records[i]};
    sort_entries(entries, entries + n, n, (Reach){0}, 0);
    for (size_t i = 0; i < n; i++)
        records[i] = entries[i].record;
    free(entries);
}
