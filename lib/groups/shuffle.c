#include "groups/shuffle.h"

#include <stdlib.h>
#include <unistd.h>

#include "groups/fold.h"
#include "groups/part.h"
#include "system/file.h"

enum { FEWEST_PARTS = 16, MOST_PARTS = 64, MERGE_WIDTH = 16, RECORDS_PER_PIECE = 8 << 10 };
enum { MOST_RUNS = 4 * MOST_PARTS }; /* that a piece reads at once */
enum { PLENTY_OF_MEMORY = 1 << 30 }; /* with so much, some may lie unused in huge pages */

/* A thread's own. Records go from the batch through the table to those pending for their part. */
typedef struct {
    APART Buf batch;
    Table frequent;
    size_t hits;   /* in that table, since it was emptied */
    bool has_sent; /* it has been emptied */
    size_t bypass; /* how many records are still to go past it */
    Buf pending[MOST_PARTS];
    size_t due;  /* the size at which they are delivered */
    size_t turn; /* the part for records that may go to any */
    Pool pool;   /* for the piece that it reduces */
} Stage;

struct Shuffle {
    Part parts[MOST_PARTS];
    size_t part_count; /* a power of two */
    Command *command;
    ShuffleKind kind;
    bool has_plenty; /* of memory */
    bool sorts_items;
    Store store;
    pthread_mutex_t spool_lock;
    Stage *stages;
    size_t memory, batch_size;
    size_t frequent_size, recurring_size; /* limits of a thread's own table; see is_full */
    atomic_size_t footprint;
    size_t own_parts; /* how many, if each thread fills one of its own; else 0 */
    size_t most_runs; /* of a part, at the end */
    Arena border_bytes;
    GroupOf *group_of; /* or NULL */
    const void *group_context;
    size_t guests;        /* that are still to reduce it, besides the last */
    atomic_bool is_tight; /* memory has run out, so lists are parked */
    Reduce *reduce;
    void *context;
};

/* Few parts are large enough for huge pages. Many spill in small steps, and keep threads apart. */
static size_t count_parts(bool has_plenty, size_t threads)
{
    size_t parts = has_plenty ? FEWEST_PARTS : MOST_PARTS;
    while (parts < MOST_PARTS && parts < 8 * threads)
        parts *= 2;
    return parts;
}

static inline bool is_hashed(const Shuffle *shuffle)
{
    return shuffle->kind == SHUFFLE_HASHED || shuffle->kind == SHUFFLE_LISTS;
}

/* By the highest bits, so that parts follow one another as hashes do. */
static inline size_t part_of(const Shuffle *shuffle, uint64_t hash)
{
    return (hash >> 32) * shuffle->part_count >> 32;
}

Shuffle *shuffle_new(Command *command, ShuffleKind kind, size_t memory, Combine *combine,
                     const void *context)
{
    Shuffle *shuffle = allocate_apart(1, sizeof *shuffle);
    shuffle->command = command;
    shuffle->kind = kind;
    shuffle->has_plenty = memory >= PLENTY_OF_MEMORY;
    size_t parts = shuffle->part_count = count_parts(shuffle->has_plenty, command->threads);
    shuffle->store = (Store){.combine = combine, .context = context, .spool = -1};
    shuffle->store.buffer_size =
        LESSER(GREATER(memory / 8 / parts / command->threads, 1 << 10), 64 << 10);
    shuffle->stages = allocate_apart(command->threads, sizeof(Stage));
    shuffle->frequent_size = LESSER(memory / 32 / command->threads, 1900 << 10);
    shuffle->recurring_size = kind == SHUFFLE_BY_KEY
                                  ? LESSER(memory / 32 / command->threads, 64 << 20)
                                  : shuffle->frequent_size;
    shuffle->batch_size = LESSER(memory / 32 / command->threads / parts, 8 << 10);
    /* The rest is for the stages, for sorting, and for the rows that pieces write. */
    shuffle->memory = memory / 8 * 5;
    /* Where nothing has to meet, threads keep apart: their runs are then few and long. */
    if ((kind == SHUFFLE_BY_KEY || kind == SHUFFLE_SERIAL) && !combine)
        shuffle->own_parts = LESSER(command->threads, parts);
    shuffle->most_runs = MOST_RUNS / (shuffle->own_parts ? shuffle->own_parts : parts);
    for (size_t i = 0; i < command->threads; i++)
        shuffle->stages[i].pool = (Pool){.limit = LESSER(memory / 16 / command->threads, 64 << 20),
                                         .longest_stretch = 4 * RECORDS_PER_PIECE / parts,
                                         .takes_runs = shuffle->own_parts != 0};
    pthread_mutex_init(&shuffle->spool_lock, NULL);
    for (size_t i = 0; i < parts; i++)
        pthread_mutex_init(&shuffle->parts[i].lock, NULL);
    return shuffle;
}

Shuffle *shuffle_share(Shuffle *shuffle, size_t memory)
{
    shuffle->guests++;
    shuffle->memory += memory / 8 * 5;
    return shuffle;
}

void shuffle_sort_items(Shuffle *shuffle)
{
    shuffle->sorts_items = true;
}

void shuffle_keep_groups(Shuffle *shuffle, GroupOf *group_of, const void *context)
{
    shuffle->group_of = group_of;
    shuffle->group_context = context;
}

/* A border has no value, so it comes before all records of its key or group. */
static Record *border_before(Shuffle *shuffle, const Record *record)
{
    Str key =
        shuffle->group_of ? shuffle->group_of(record, shuffle->group_context) : record_key(record);
    Record *border = arena_take(&shuffle->border_bytes, sizeof *border + key.n);
    *border = (Record){shuffle->group_of ? word_at(key, 0) : record->order, (uint32_t)key.n, 0};
    record_fill(border, key, STR(""));
    return border;
}

/* Cuts a sorted sample into about so many pieces. */
static void set_borders(Shuffle *shuffle, const RecordList *sample, size_t pieces)
{
    RecordList *borders = &shuffle->store.borders;
    if (is_hashed(shuffle) || shuffle->kind == SHUFFLE_SERIAL)
        return;
    for (size_t i = 0; i < sample->n; i++)
        if (i * pieces >= (borders->n + 1) * sample->n && sample->item[i]->value_length)
            *ARRAY_PUSH(borders) = border_before(shuffle, sample->item[i]);
}

/* Runs are cut into pieces as they are written, so the first has to stand for all. If it is unlike
 * the others, pieces are uneven, and fewer threads share them. */
static void open_spool(Shuffle *shuffle, const Part *first)
{
    enum { WORTH_A_READ = 32 << 10, MOST_PIECES = 1024 };
    pthread_mutex_lock(&shuffle->spool_lock);
    if (shuffle->store.spool < 0) {
        shuffle->store.spool = spool_open();
        set_borders(shuffle, &first->sorted,
                    LESSER(first->table.records.n / WORTH_A_READ + 1, MOST_PIECES));
    }
    pthread_mutex_unlock(&shuffle->spool_lock);
}

static void close_lists(const Shuffle *shuffle, Part *part, Buf *scratch)
{
    lists_unpark(&part->lists, &shuffle->store);
    lists_close(&part->lists, &part->table, scratch, shuffle->sorts_items);
}

static void spill(Shuffle *shuffle, Part *part)
{
    Buf scratch = {0};
    close_lists(shuffle, part, &scratch);
    buf_free(&scratch);
    part_sort(part, shuffle->kind == SHUFFLE_BY_KEY);
    open_spool(shuffle, part);
    part_spill(part, &shuffle->store);
    if (!shuffle->own_parts) /* else it will be as large again, and new pages are slow */
        part_free_records(part);
    part_carry_runs(part, &shuffle->store, GREATER(shuffle->most_runs / 2, MERGE_WIDTH));
}

static void spill_if_full(Shuffle *shuffle, Part *part)
{
    size_t footprint = part->table.records.n + part->table.count * SORT_BYTES_PER_RECORD;
    if (footprint > LESSER(shuffle->memory / shuffle->own_parts, TABLE_MOST_BYTES))
        spill(shuffle, part);
}

/* Returns that of all parts. */
static size_t update_footprint(Shuffle *shuffle, Part *part)
{
    size_t footprint = buf_footprint(&part->table.records) + lists_footprint(&part->lists) +
                       GREATER(part->table.slots.n, part->table.count * sizeof(Record *));
    if (footprint != part->footprint)
        shuffle->footprint += footprint - part->footprint;
    part->footprint = footprint;
    return shuffle->footprint;
}

static void spill_if_large(Shuffle *shuffle, Part *part)
{
    size_t total = update_footprint(shuffle, part), threads = shuffle->command->threads;
    if (total > shuffle->memory)
        shuffle->is_tight = true;
    if (shuffle->is_tight && part->lists.entries.n >= 2 * shuffle->store.buffer_size) {
        open_spool(shuffle, part);
        lists_park(&part->lists, &shuffle->store);
        total = update_footprint(shuffle, part);
    }
    /* Sorting needs memory too, so no one part may have much of it. Each thread may have to take
     * back what one has parked. */
    if ((total > shuffle->memory && part->footprint >= total / shuffle->part_count) ||
        part->footprint > LESSER(shuffle->memory / 8, TABLE_MOST_BYTES) ||
        part->lists.parked_size >
            LESSER(shuffle->memory / 4 / GREATER(threads, 2), TABLE_MOST_BYTES)) {
        spill(shuffle, part);
        update_footprint(shuffle, part);
    }
}

/* A part that another thread has is put off until its records can wait no longer. */
static void deliver(Shuffle *shuffle, Part *part, Buf *pending, bool urgent)
{
    if (urgent ? pthread_mutex_lock(&part->lock) : pthread_mutex_trylock(&part->lock))
        return;
    if (shuffle->has_plenty)
        part_use_huge_pages(part);
    if (shuffle->store.combine)
        fold_records(&shuffle->store, &part->table, pending);
    else if (shuffle->kind == SHUFFLE_LISTS)
        lists_add(&part->lists, pending, &part->table);
    else
        part_append(part, pending);
    if (shuffle->own_parts)
        spill_if_full(shuffle, part);
    else
        spill_if_large(shuffle, part);
    pthread_mutex_unlock(&part->lock);
    pending->n = 0;
}

/* A large table takes its records faster when they are enough to share its pages. */
static size_t due_size(const Shuffle *shuffle)
{
    size_t share = shuffle->footprint / 8 / shuffle->part_count / shuffle->command->threads;
    size_t most = shuffle->has_plenty ? 64 << 10 : 256 << 10; /* huge pages are soon shared */
    return GREATER(shuffle->batch_size, LESSER(share, most));
}

/* Where a part's next record goes. */
static inline Buf *pending_for(Shuffle *shuffle, Stage *stage, size_t part)
{
    Buf *pending = &stage->pending[part];
    if (pending->n >= stage->due) {
        size_t grace = GREATER(stage->due, 7 * shuffle->batch_size);
        deliver(shuffle, &shuffle->parts[part], pending, pending->n >= stage->due + grace);
        stage->due = due_size(shuffle);
    }
    __builtin_prefetch(pending->s + pending->n + 256, 1);
    return pending;
}

static void send(Shuffle *shuffle, Stage *stage, const Buf *records)
{
    EACH_RECORD (record, records) {
        uint64_t hash =
            shuffle->kind == SHUFFLE_HASHED ? record->order : hash_str(record_key(record));
        Buf *pending = pending_for(shuffle, stage, part_of(shuffle, hash));
        copy_with_slack(buf_push(pending, record_size(record)), record_bytes(record));
    }
}

/* Where one key in 32 has already come again, there are probably few enough to hold them all. */
static bool is_full(const Shuffle *shuffle, const Stage *stage)
{
    bool keys_recur = stage->hits >= stage->frequent.count / 32;
    return stage->frequent.records.n >
           (keys_recur ? shuffle->recurring_size : shuffle->frequent_size);
}

/* Once the table is full it is emptied; if keys have seldom recurred, it is then left out for a
 * good while. */
static void pass_batch(Shuffle *shuffle, Stage *stage)
{
    Table *table = &stage->frequent;
    if (stage->bypass)
        send(shuffle, stage, &stage->batch);
    else if (table->records.n < CACHED_TABLE)
        stage->hits += fold_at_once(&shuffle->store, table, &stage->batch);
    else
        stage->hits += fold_records(&shuffle->store, table, &stage->batch);
    stage->batch.n = 0;
    if (is_full(shuffle, stage)) {
        send(shuffle, stage, &table->records);
        stage->has_sent = true;
        stage->bypass = stage->hits < table->count ? 64 * table->count : 0;
        stage->hits = 0;
        table_clear(table);
    }
}

Record *shuffle_push(Shuffle *shuffle, size_t worker, uint64_t order, size_t key_length,
                     size_t value_length)
{
    Stage *stage = &shuffle->stages[worker];
    Buf *records = &stage->batch;
    bool combines = shuffle->store.combine != NULL;
    if (is_hashed(shuffle) && (!combines || stage->bypass))
        records = pending_for(shuffle, stage, part_of(shuffle, order));
    else if (shuffle->own_parts)
        records = pending_for(shuffle, stage, worker % MOST_PARTS);
    else if (!combines)
        records = pending_for(shuffle, stage, stage->turn++ & (shuffle->part_count - 1));
    else if (records->n >= shuffle->batch_size)
        pass_batch(shuffle, stage);
    stage->bypass -= stage->bypass != 0;
    return record_push(records, order, key_length, value_length);
}

void shuffle_find(Shuffle *shuffle, size_t worker, const Str *keys, size_t n, size_t value_length,
                  char **values)
{
    Stage *stage = &shuffle->stages[worker];
    pass_batch(shuffle, stage);
    size_t offsets[BATCH_ROWS];
    Buf *records = stage->bypass ? &stage->batch : &stage->frequent.records;
    if (stage->bypass) {
        for (size_t i = 0; i < n; i++)
            offsets[i] = append_blank(records, keys[i], value_length);
        stage->bypass -= LESSER(stage->bypass, n);
    } else {
        stage->hits += fold_keys(&stage->frequent, keys, n, value_length, offsets);
    }
    for (size_t i = 0; i < n; i++)
        values[i] = records->s + offsets[i] + offsetof(Record, bytes);
}

void shuffle_put(Shuffle *shuffle, size_t worker, uint64_t order, Str key, Str value)
{
    record_fill(shuffle_push(shuffle, worker, order, key.n, value.n), key, value);
}

static void close_stage(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Stage *stage = &shuffle->stages[block->index];
    pass_batch(shuffle, stage);
    if (shuffle->command->threads == 1 && !stage->has_sent && stage->frequent.count) {
        shuffle->parts[0].table = stage->frequent; /* it has all that there is */
        stage->frequent = (Table){0};
    }
    send(shuffle, stage, &stage->frequent.records);
    buf_free(&stage->batch);
    table_free(&stage->frequent);
    for (size_t i = 0; i < shuffle->part_count; i++) {
        if (stage->pending[i].n)
            deliver(shuffle, &shuffle->parts[i], &stage->pending[i], true);
        buf_free(&stage->pending[i]);
    }
}

static void reduce_part(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Part *part = &shuffle->parts[block->index];
    Merge merge = {.store = &shuffle->store};
    if (shuffle->guests && part->lists.parked.n) /* there is no room for all that were */
        spill(shuffle, part);
    close_lists(shuffle, part, &shuffle->stages[block->worker].pool.records);
    if (!part->sorted.n)
        part_sort(part, false);
    part_add_whole(part, &merge, shuffle->guests);
    shuffle->reduce(block, &merge, shuffle->context);
    merge_free(&merge);
    if (!shuffle->guests)
        part_free_records(part);
}

static void prepare_part(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Part *part = &shuffle->parts[block->index];
    part_sort(part, shuffle->kind == SHUFFLE_BY_KEY);
    if (part->runs.n > shuffle->most_runs) /* all parts are about to be read at once */
        part_merge_runs(part, &shuffle->store);
}

static void choose_borders(Shuffle *shuffle)
{
    enum { SAMPLES_PER_PIECE = 16, STRIDE = RECORDS_PER_PIECE / SAMPLES_PER_PIECE };
    RecordList sample = {0};
    for (size_t i = 0; i < shuffle->part_count; i++) {
        const RecordList *sorted = &shuffle->parts[i].sorted;
        for (size_t at = i * STRIDE / shuffle->part_count; at < sorted->n; at += STRIDE)
            *ARRAY_PUSH(&sample) = sorted->item[at];
    }
    sort_records(sample.item, sample.n);
    set_borders(shuffle, &sample, sample.n / SAMPLES_PER_PIECE + 1);
    ARRAY_FREE(&sample);
}

static void reduce_piece(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Merge merge = {.store = &shuffle->store};
    parts_add_piece(shuffle->parts, shuffle->part_count, block->index,
                    &shuffle->stages[block->worker].pool, &merge);
    shuffle->reduce(block, &merge, shuffle->context);
    merge_free(&merge);
}

static void shuffle_free(Shuffle *shuffle)
{
    for (size_t i = 0; i < shuffle->part_count; i++)
        part_free(&shuffle->parts[i]);
    if (shuffle->store.spool >= 0)
        close(shuffle->store.spool);
    ARRAY_FREE(&shuffle->store.borders);
    arena_free(&shuffle->border_bytes);
    free(shuffle->stages);
    free(shuffle);
}

void shuffle_reduce_for(Command *command, Shuffle *shuffle, Reduce *reduce, void *context)
{
    shuffle->reduce = reduce;
    shuffle->context = context;
    loop_pieces(command, command->threads, &(Loop){.work = close_stage, .context = shuffle});
    if (is_hashed(shuffle)) {
        loop_pieces(command, shuffle->part_count, &(Loop){.work = reduce_part, .context = shuffle});
    } else {
        loop_pieces(command, shuffle->part_count,
                    &(Loop){.work = prepare_part, .context = shuffle});
        if (shuffle->store.spool < 0)
            choose_borders(shuffle);
        /* Each thread reads that many runs of a part. */
        shuffle->store.buffer_size /= MOST_RUNS / shuffle->part_count;
        loop_pieces(command, shuffle->store.borders.n + 1,
                    &(Loop){.work = reduce_piece, .context = shuffle});
    }
    for (size_t i = 0; i < command->threads; i++)
        pool_free(&shuffle->stages[i].pool);
    if (shuffle->guests)
        shuffle->guests--;
    else
        shuffle_free(shuffle);
}

void shuffle_reduce(Shuffle *shuffle, Reduce *reduce, void *context)
{
    shuffle_reduce_for(shuffle->command, shuffle, reduce, context);
}
