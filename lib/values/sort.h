/* The order of records: by `order`, then bytewise by key, then by value. */
#pragma once

#include "values/table.h"

static inline int record_compare(const Record *a, const Record *b)
{
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    int order = str_compare(record_key(a), record_key(b));
    return order ? order : str_compare(record_value(a), record_value(b));
}

/* The first eight bytes, as an `order` that agrees with bytewise order. */
static inline uint64_t leading_word(Str bytes)
{
    char word[8] = {0};
    if (bytes.n >= sizeof word)
        return load_be64(bytes.s);
    memcpy(word, bytes.s, bytes.n);
    return load_be64(word);
}

/* Replaces the contents of `sorted` with a Record pointer for each of the records, in order. */
void sort_records(const Buf *records, Buf *sorted);

enum { SORTING_BYTES = 8 }; /* what `sorted` takes for each record */
