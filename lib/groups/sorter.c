#include "groups/sorter.h"

#include <stdlib.h>

#include "groups/sort.h"

/* Where only the first rows of groups are wanted, each thread holds its candidates back, and
 * prunes them whenever they have doubled. It stops that if too many remain. */
typedef struct {
    APART Buf key;
    bool prunes;
    Buf candidates; /* records */
    size_t due;     /* the size at which they are pruned */
    Table cutoffs;  /* for each group that has enough candidates, the rest of the last one's key */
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
    Buf kept = {0};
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
            buf_put(&kept, record_bytes(*each));
        if (place == sorter->plan.wanted)
            table_add(&stage->cutoffs, hash_str(group), 0, group, str_after(key, group.n));
    }
    ARRAY_FREE(&sorted);
    buf_free(&stage->candidates);
    stage->candidates = kept;
    stage->due = GREATER(stage->due, 2 * kept.n);
}

static void stop_pruning(Sorter *sorter, size_t worker)
{
    Stage *stage = &sorter->stages[worker];
    table_free(&stage->cutoffs);
    EACH_RECORD (record, &stage->candidates)
        shuffle_put(sorter->shuffle, worker, 0, record_key(record), record_value(record));
    buf_free(&stage->candidates);
    stage->prunes = false;
}

static bool is_past_cutoff(const Sorter *sorter, const Stage *stage, Str key)
{
    Str group = ordering_front(key, sorter->plan.group_columns);
    const Record *cutoff = table_find(&stage->cutoffs, hash_str(group), group);
    return cutoff && str_compare(str_after(key, group.n), record_value(cutoff)) > 0;
}

char *sorter_push(Sorter *sorter, Block *block, const Row *row, size_t size)
{
    Stage *stage = &sorter->stages[block->worker];
    if (stage->prunes && stage->candidates.n > stage->due) {
        prune(sorter, stage, block);
        if (stage->due > sorter->most_held)
            stop_pruning(sorter, block->worker);
    }
    stage->key.n = 0;
    if (!ordering_put(&sorter->plan.ordering, block, row, &stage->key))
        return NULL;
    buf_put_be64(&stage->key, line_sequence(block, row->line));
    Str key = buf_str(&stage->key);
    if (stage->prunes && is_past_cutoff(sorter, stage, key)) {
        block->filtered++;
        return NULL;
    }
    Record *record = stage->prunes ? record_push(&stage->candidates, 0, key.n, size)
                                   : shuffle_push(sorter->shuffle, block->worker, 0, key.n, size);
    copy_with_slack(record->bytes + size, key);
    return record->bytes;
}

static void close_stage(Block *block, void *context)
{
    Sorter *sorter = context;
    prune(sorter, &sorter->stages[block->index], block);
    stop_pruning(sorter, block->index);
    buf_free(&sorter->stages[block->index].key);
}

void sorter_reduce(Sorter *sorter, Reduce *reduce, void *context)
{
    Command *command = sorter->command;
    loop_pieces(command, command->threads, &(Loop){.work = close_stage, .context = sorter});
    shuffle_reduce(sorter->shuffle, reduce, context);
    free(sorter->stages);
    free(sorter);
}
