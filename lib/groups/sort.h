/* The order of records: by `order`, then bytewise by key, then by value. */
#pragma once

#include "bytes/array.h"
#include "groups/table.h"

typedef ARRAY(Record *) RecordList;

static inline int record_compare(const Record *a, const Record *b)
{
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    int order = str_compare(record_key(a), record_key(b));
    return order ? order : str_compare(record_value(a), record_value(b));
}

/* Eight bytes from an offset, padded with zeros, as a number that agrees with bytewise order.
 * The bytes lie in a Buf, since up to seven after them are read. */
static inline uint64_t word_at(Str bytes, size_t offset)
{
    if (offset >= bytes.n)
        return 0;
    uint64_t word = load_be64(bytes.s + offset);
    return bytes.n - offset < 8 ? word & ~(UINT64_MAX >> 8 * (bytes.n - offset)) : word;
}

/* Lists records that are to be sorted by key alone, and makes their orders agree with that. */
void list_by_key(RecordList *list, const Buf *records);

enum { SORT_BYTES_PER_RECORD = 40 }; /* that sorting takes, with the list */
void sort_records(Record **records, size_t n);
