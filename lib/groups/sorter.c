#include "groups/sorter.h"

#include <stdlib.h>

enum { BATCH_SIZE = 4 << 10, MOST_IN_BATCH = BATCH_SIZE / sizeof(Record) };

/* Where only the first rows of groups are wanted, each thread holds its candidates back, and
 * prunes them whenever they have doubled. It stops that if too many remain. */
typedef struct {
    APART Buf key;
    bool prunes;
    Buf batch;      /* records that are not yet held against the cutoffs */
    Buf candidates; /* records */
    Buf spare;      /* changes places with them, since new pages are costly */
    size_t due;     /* the size at which they are pruned */
    Table cutoffs;  /* for each group that has enough candidates, the rest of the last one's key,
                       with its first word as the order */
} Stage;

struct Sorter {
    Command *command;
    SortPlan plan;
    Shuffle *shuffle;
    Stage *stages;
    size_t most_held; /* by a stage; pruning takes up to four times as much */
};

static Str group_of(const Record *record, const void *plan)
{
    return ordering_front(record_key(record), ((const SortPlan *)plan)->group_columns);
}

Sorter *sorter_new(Command *command, const SortPlan *plan)
{
    Sorter *sorter = allocate(1, sizeof *sorter);
    bool prunes = plan->wanted != ALL_ROWS;
    *sorter = (Sorter){
        .command = command,
        .plan = *plan,
        .shuffle = shuffle_new(command, SHUFFLE_BY_KEY, command->memory / 8 * (prunes ? 6 : 7),
                               NULL, NULL),
        .stages = allocate_apart(command->threads, sizeof(Stage)),
        .most_held = LESSER(command->memory / 16 / command->threads, TABLE_MOST_BYTES / 2),
    };
    if (plan->whole_groups)
        shuffle_keep_groups(sorter->shuffle, group_of, &sorter->plan);
    for (size_t i = 0; i < command->threads; i++)
        sorter->stages[i] = (Stage){.prunes = prunes, .due = LESSER(sorter->most_held, 256 << 10)};
    return sorter;
}

static void prune(const Sorter *sorter, Stage *stage, Block *block)
{
    RecordList sorted = {0};
    list_by_key(&sorted, &stage->candidates);
    sort_records(sorted.item, sorted.n);
    table_clear(&stage->cutoffs);
    Buf *kept = &stage->spare;
    kept->n = 0;
    Str group = {0};
    size_t place = 0;
    ARRAY_EACH (each, &sorted) {
        Str key = record_key(*each);
        if (!group.s || !str_starts(key, group)) {
            group = group_of(*each, &sorter->plan);
            place = 0;
        }
        if (++place > sorter->plan.wanted)
            block->filtered++;
        else
            buf_put(kept, record_bytes(*each));
        Str rest = str_after(key, group.n);
        if (place == sorter->plan.wanted)
            table_add(&stage->cutoffs, hash_str(group), word_at(rest, 0), group, rest);
    }
    ARRAY_FREE(&sorted);
    stage->due = GREATER(stage->due, 2 * kept->n);
    buf_swap(&stage->candidates, kept);
}

static void stop_pruning(Sorter *sorter, size_t worker)
{
    Stage *stage = &sorter->stages[worker];
    table_free(&stage->cutoffs);
    buf_free(&stage->spare);
    EACH_RECORD (record, &stage->candidates)
        shuffle_put(sorter->shuffle, worker, 0, record_key(record), record_value(record));
    buf_free(&stage->candidates);
    stage->prunes = false;
}

typedef struct {
    const Record *record;
    Str group;
    uint64_t hash;
} Lookup;

static bool is_past_cutoff(const Stage *stage, const Lookup *lookup)
{
    const Record *cutoff = table_find(&stage->cutoffs, lookup->hash, lookup->group);
    Str rest = str_after(record_key(lookup->record), lookup->group.n);
    if (!cutoff)
        return false;
    uint64_t word = word_at(rest, 0);
    return word != cutoff->order ? word > cutoff->order
                                 : str_compare(rest, record_value(cutoff)) > 0;
}

/* The lookups of a batch wait for memory together. */
static void sift_batch(const Sorter *sorter, Stage *stage, Block *block)
{
    Lookup lookups[MOST_IN_BATCH];
    size_t n = 0;
    EACH_RECORD (record, &stage->batch) {
        Str group = group_of(record, &sorter->plan);
        lookups[n] = (Lookup){record, group, hash_str(group)};
        table_prefetch_slot(&stage->cutoffs, lookups[n++].hash);
    }
    for (size_t i = 0; i < n; i++)
        table_prefetch_record(&stage->cutoffs, lookups[i].hash);
    for (size_t i = 0; i < n; i++) {
        if (is_past_cutoff(stage, &lookups[i]))
            block->filtered++;
        else
            buf_put(&stage->candidates, record_bytes(lookups[i].record));
    }
    stage->batch.n = 0;
}

static void pass_batch(Sorter *sorter, Stage *stage, Block *block)
{
    sift_batch(sorter, stage, block);
    if (stage->candidates.n > stage->due)
        prune(sorter, stage, block);
    if (stage->due > sorter->most_held)
        stop_pruning(sorter, block->worker);
}

char *sorter_push(Sorter *sorter, Batch *batch, size_t row, size_t size)
{
    Block *block = batch->block;
    Stage *stage = &sorter->stages[block->worker];
    if (stage->batch.n >= BATCH_SIZE)
        pass_batch(sorter, stage, block);
    stage->key.n = 0;
    if (!ordering_put(&sorter->plan.ordering, batch, row, &stage->key))
        return NULL;
    Str key = buf_str(&stage->key);
    size_t length = key.n + sizeof(uint64_t);
    Record *record = stage->prunes ? record_push(&stage->batch, 0, length, size)
                                   : shuffle_push(sorter->shuffle, block->worker, 0, length, size);
    store_be64(copy_with_slack(record->bytes + size, key), batch_sequence(batch, row));
    return record->bytes;
}

static void close_stage(Block *block, void *context)
{
    Sorter *sorter = context;
    Stage *stage = &sorter->stages[block->index];
    sift_batch(sorter, stage, block);
    prune(sorter, stage, block);
    stop_pruning(sorter, block->index);
    buf_free(&stage->batch);
    buf_free(&stage->key);
}

void sorter_reduce(Sorter *sorter, Reduce *reduce, void *context)
{
    Command *command = sorter->command;
    loop_pieces(command, command->threads, &(Loop){.work = close_stage, .context = sorter});
    shuffle_reduce(sorter->shuffle, reduce, context);
    free(sorter->stages);
    free(sorter);
}
