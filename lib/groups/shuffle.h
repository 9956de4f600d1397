/* Grouping and sorting in bounded memory. Threads put records in any order; they come back sorted
 * (sort.h), and combined by key if that was asked for.
 *
 * Records are spread over some parts, each with a table and a lock. A thread sends
 * them there in batches, and combines frequent keys in a table of its own first. When memory
 * runs out, a large part is sorted and written to TMPDIR. What comes back is the same either way.
 */
#pragma once

#include "groups/merge.h"
#include "steps/loop.h"

typedef enum {
    /* `order` is a hash of what must stay together, such as the user. */
    SHUFFLE_HASHED,
    /* Likewise, for keys that each have many values, and `order` is the hash of the whole key. A
     * value as long as a ListItem is one (lists.h). A key's items come back several to a record.
     * How they are shared among records depends on threads and memory. */
    SHUFFLE_LISTS,
    /* `order` is anything. */
    SHUFFLE_SORTED,
    /* Likewise, but all comes back as one piece. */
    SHUFFLE_SERIAL,
    /* `order` is ignored. A piece never begins with a record that has no value, so such records
     * can trail another. */
    SHUFFLE_BY_KEY,
} ShuffleKind;

typedef struct Shuffle Shuffle;

/* combine may be NULL. With it, equal keys must have equal orders. */
Shuffle *shuffle_new(Command *command, ShuffleKind kind, size_t memory, Combine *combine,
                     const void *context);

/* For SHUFFLE_LISTS, before any is put: the items of each record come back sorted. */
void shuffle_sort_items(Shuffle *shuffle);

/* For SHUFFLE_BY_KEY: records whose keys have the same front come back in one piece. No group's
 * front may be the front of another's. */
typedef Str GroupOf(const Record *record, const void *context);
void shuffle_keep_groups(Shuffle *shuffle, GroupOf *group_of, const void *context);

/* `worker` is that of the block being worked on; in a commit function, or outside a loop, it is 0
 * provided that no work function puts to this shuffle meanwhile. */
void shuffle_put(Shuffle *shuffle, size_t worker, uint64_t order, Str key, Str value);

/* The same, for where speed matters: the caller fills in the record before its next call. Bytes
 * that were just written in pieces are slow to read again whole, as shuffle_put must. */
Record *shuffle_push(Shuffle *shuffle, size_t worker, uint64_t order, size_t key_length,
                     size_t value_length);

/* For a shuffle that combines, where a zeroed value combines as nothing and all orders are 0. Finds
 * a value for each of up to BATCH_ROWS keys, which the caller adds to before its next call. The
 * keys have slack. */
void shuffle_find(Shuffle *shuffle, size_t worker, const Str *keys, size_t n, size_t value_length,
                  char **values);

/* Hands the records back in consecutive pieces, several at once, and frees the shuffle. What a
 * piece puts in its block's rows is written in order; see block_drain. */
typedef void Reduce(Block *block, Merge *records, void *context);
void shuffle_reduce(Shuffle *shuffle, Reduce *reduce, void *context);

/* A hashed shuffle may be reduced once more, for another command with as many threads, which brings
 * its own memory. The last to reduce it frees it. */
Shuffle *shuffle_share(Shuffle *shuffle, size_t memory);
void shuffle_reduce_for(Command *command, Shuffle *shuffle, Reduce *reduce, void *context);
