#include "groups/shuffle.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "bytes/file.h"
#include "groups/sort.h"

enum { FEWEST_PARTS = 16, MOST_PARTS = 64, MERGE_WIDTH = 16, RECORDS_PER_PIECE = 8 << 10 };
enum { MOST_RUNS = 4 * MOST_PARTS }; /* that a piece reads at once */
enum { PLENTY_OF_MEMORY = 1 << 30 }; /* with so much, some may lie unused in huge pages */

typedef struct {
    APART pthread_mutex_t lock;
    Table table;
    size_t footprint;
    ARRAY(SpilledRun) runs; /* those merged most often come first */
    RecordList sorted;      /* once putting is over */
} Part;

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
    Buf loaded;  /* records of the piece that it reduces */
} Stage;

struct Shuffle {
    Part parts[MOST_PARTS];
    size_t part_count; /* a power of two */
    Command *command;
    ShuffleKind kind;
    bool has_plenty; /* of memory */
    Store store;
    pthread_mutex_t spool_lock;
    Stage *stages;
    size_t memory, batch_size, load_size;
    size_t frequent_size, recurring_size; /* limits of a thread's own table; see is_full */
    atomic_size_t footprint;
    size_t own_parts; /* how many, if each thread fills one of its own; else 0 */
    size_t most_runs; /* of a part, at the end */
    Arena border_bytes;
    GroupOf *group_of; /* or NULL */
    const void *group_context;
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
    shuffle->load_size = LESSER(memory / 16 / command->threads, 64 << 20);
    /* The rest is for the stages, for sorting, and for the rows that pieces write. */
    shuffle->memory = memory / 8 * 5;
    /* Where nothing has to meet, threads keep apart: their runs are then few and long. */
    if ((kind == SHUFFLE_BY_KEY || kind == SHUFFLE_SERIAL) && !combine)
        shuffle->own_parts = LESSER(command->threads, parts);
    shuffle->most_runs = MOST_RUNS / (shuffle->own_parts ? shuffle->own_parts : parts);
    pthread_mutex_init(&shuffle->spool_lock, NULL);
    for (size_t i = 0; i < parts; i++)
        pthread_mutex_init(&shuffle->parts[i].lock, NULL);
    return shuffle;
}

void shuffle_keep_groups(Shuffle *shuffle, GroupOf *group_of, const void *context)
{
    shuffle->group_of = group_of;
    shuffle->group_context = context;
}

static void sort_part(const Shuffle *shuffle, Part *part)
{
    buf_free(&part->table.slots);
    (void)ARRAY_ROOM(&part->sorted, part->table.count);
    if (shuffle->kind == SHUFFLE_BY_KEY)
        list_by_key(&part->sorted, &part->table.records);
    else
        EACH_RECORD (record, &part->table.records)
            *ARRAY_PUSH(&part->sorted) = record;
    sort_records(part->sorted.item, part->sorted.n);
}

static void add_sorted(Merge *merge, const Part *part, size_t from, size_t to)
{
    if (from < to)
        merge_add_sorted(merge, part->sorted.item + from, to - from);
}

/* Moves the part's last runs to a merge, and returns their size. */
static uint64_t add_runs(Merge *merge, Part *part, size_t n)
{
    uint64_t size = 0;
    while (n--) {
        SpilledRun run = part->runs.item[--part->runs.n];
        merge_add_spilled(merge, run);
        size += run.size;
    }
    return size;
}

static void merge_runs(Shuffle *shuffle, Part *part, size_t n, unsigned merges)
{
    Merge merge = {.store = &shuffle->store};
    SpilledRun run = merge_spill(&merge, add_runs(&merge, part, n));
    run.merges = merges;
    *ARRAY_PUSH(&part->runs) = run;
}

static void empty_part(Part *part)
{
    table_free(&part->table);
    ARRAY_FREE(&part->sorted);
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
    if (shuffle->kind == SHUFFLE_HASHED || shuffle->kind == SHUFFLE_SERIAL)
        return;
    for (size_t i = 0; i < sample->n; i++)
        if (i * pieces >= (borders->n + 1) * sample->n && sample->item[i]->value_length)
            *ARRAY_PUSH(borders) = border_before(shuffle, sample->item[i]);
}

/* Runs are cut into pieces as they are written, so the first has to stand for all. If it is unlike
 * the others, pieces are uneven, and fewer threads share them. */
static void start_spilling(Shuffle *shuffle, const Part *first)
{
    enum { WORTH_A_READ = 32 << 10, MOST_PIECES = 1024 };
    shuffle->store.spool = spool_open();
    set_borders(shuffle, &first->sorted,
                LESSER(first->table.records.n / WORTH_A_READ + 1, MOST_PIECES));
}

static void spill(Shuffle *shuffle, Part *part)
{
    sort_part(shuffle, part);
    pthread_mutex_lock(&shuffle->spool_lock);
    if (shuffle->store.spool < 0)
        start_spilling(shuffle, part);
    pthread_mutex_unlock(&shuffle->spool_lock);

    Merge merge = {.store = &shuffle->store};
    add_sorted(&merge, part, 0, part->sorted.n);
    SpilledRun run = merge_spill(&merge, part->table.records.n);
    *ARRAY_PUSH(&part->runs) = run;
    if (shuffle->own_parts) /* it will be as large again, and new pages are slow */
        part->table.records.n = part->table.count = part->sorted.n = 0;
    else
        empty_part(part);

    /* Like carrying in addition: enough runs of one size become one of the next. */
    size_t width = GREATER(shuffle->most_runs / 2, MERGE_WIDTH);
    for (size_t n; (n = part->runs.n) >= width;) {
        const SpilledRun *runs = part->runs.item;
        if (runs[n - width].merges != runs[n - 1].merges)
            break;
        merge_runs(shuffle, part, width, runs[n - 1].merges + 1);
    }
}

/* True if the record was combined with one that was there. */
static inline bool fold_record(const Store *store, Table *table, const Record *record,
                               uint64_t hash)
{
    Record *known = table_add(table, hash, record->order, record_key(record), record_value(record));
    if (known)
        store_combine(store, known, record->bytes);
    return known != NULL;
}

/* For a table that stays in the cache. Returns how many were combined. */
static size_t fold_at_once(const Store *store, Table *table, const Buf *pending)
{
    size_t hits = 0;
    EACH_RECORD (record, pending)
        hits += fold_record(store, table, record, hash_str(record_key(record)));
    return hits;
}

/* A record's slot is asked for two strides before its turn, and what that points to one stride
 * before. (Asked for all at once, most would not be fetched.) Returns how many were combined. */
static size_t fold(const Store *store, Table *table, const Buf *pending)
{
    enum { STRIDE = 16, RING = 4 * STRIDE };
    const Record *records[RING];
    uint64_t hashes[RING];
    size_t hits = 0, n = 0;
    for (size_t at = 0, step = 0; step < n + 2 * STRIDE; step++) {
        if (at < pending->n) {
            const Record *record = (const void *)(pending->s + at);
            size_t i = n++ % RING;
            records[i] = record;
            hashes[i] = hash_str(record_key(record));
            table_prefetch_slot(table, hashes[i]);
            at += record_size(record);
        }
        if (step - STRIDE < n)
            table_prefetch_record(table, hashes[(step - STRIDE) % RING]);
        if (step >= 2 * STRIDE) {
            size_t i = (step - 2 * STRIDE) % RING;
            hits += fold_record(store, table, records[i], hashes[i]);
        }
    }
    return hits;
}

static void append(Table *table, const Buf *pending)
{
    buf_put(&table->records, buf_str(pending));
    EACH_RECORD (record, pending)
        table->count++;
}

static void spill_if_full(Shuffle *shuffle, Part *part)
{
    size_t footprint = part->table.records.n + part->table.count * SORT_BYTES_PER_RECORD;
    if (footprint > LESSER(shuffle->memory / shuffle->own_parts, TABLE_MOST_BYTES))
        spill(shuffle, part);
}

static void spill_if_large(Shuffle *shuffle, Part *part)
{
    size_t footprint = buf_footprint(&part->table.records) +
                       GREATER(part->table.slots.n, part->table.count * sizeof(Record *));
    if (footprint != part->footprint)
        shuffle->footprint += footprint - part->footprint;
    size_t total = shuffle->footprint;
    part->footprint = footprint;
    /* Sorting needs memory too, so no one part may have much of it. */
    if ((total > shuffle->memory && footprint >= total / shuffle->part_count) ||
        footprint > LESSER(shuffle->memory / 8, TABLE_MOST_BYTES)) {
        spill(shuffle, part);
        shuffle->footprint -= footprint;
        part->footprint = 0;
    }
}

/* A part that another thread has is put off until its records can wait no longer. */
static void deliver(Shuffle *shuffle, Part *part, Buf *pending, bool urgent)
{
    if (urgent ? pthread_mutex_lock(&part->lock) : pthread_mutex_trylock(&part->lock))
        return;
    if (shuffle->has_plenty && part->table.records.n >= HUGE_PAGE / 8)
        buf_use_huge_pages(&part->table.records);
    if (shuffle->store.combine)
        fold(&shuffle->store, &part->table, pending);
    else
        append(&part->table, pending);
    if (shuffle->own_parts)
        spill_if_full(shuffle, part);
    else
        spill_if_large(shuffle, part);
    pthread_mutex_unlock(&part->lock);
    pending->n = 0;
}

/* Where a part's next record goes. */
static inline Buf *pending_for(Shuffle *shuffle, Stage *stage, size_t part)
{
    Buf *pending = &stage->pending[part];
    if (pending->n >= stage->due) {
        deliver(shuffle, &shuffle->parts[part], pending, pending->n >= 8 * stage->due);
        /* A large table takes its records faster when they are enough to share its pages. */
        size_t share = shuffle->footprint / 16 / shuffle->part_count / shuffle->command->threads;
        stage->due = GREATER(shuffle->batch_size, LESSER(share, 64 << 10));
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
    enum { CACHED_TABLE = 128 << 10 };
    Table *table = &stage->frequent;
    if (stage->bypass)
        send(shuffle, stage, &stage->batch);
    else if (table->records.n < CACHED_TABLE)
        stage->hits += fold_at_once(&shuffle->store, table, &stage->batch);
    else
        stage->hits += fold(&shuffle->store, table, &stage->batch);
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
    if (shuffle->kind == SHUFFLE_HASHED && (!combines || stage->bypass))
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
    sort_part(shuffle, part);
    add_sorted(&merge, part, 0, part->sorted.n);
    add_runs(&merge, part, part->runs.n);
    shuffle->reduce(block, &merge, shuffle->context);
    merge_free(&merge);
    empty_part(part);
}

static void prepare_part(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Part *part = &shuffle->parts[block->index];
    size_t runs = part->runs.n;
    sort_part(shuffle, part);
    if (runs > shuffle->most_runs) /* all parts are about to be read at once */
        merge_runs(shuffle, part, runs, 0);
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

static size_t piece_start(const Shuffle *shuffle, const Part *part, size_t piece)
{
    size_t low = 0, high = part->sorted.n;
    if (piece == 0 || piece > shuffle->store.borders.n)
        return piece ? high : low;
    const Record *border = shuffle->store.borders.item[piece - 1];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (record_compare(part->sorted.item[middle], border) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Reads a piece of a run into a thread's buffer, unless it is better merged as it is read. */
static bool load_piece(const Shuffle *shuffle, SpilledRun piece, Buf *loaded)
{
    if (!shuffle->own_parts || loaded->n + piece.size > shuffle->load_size)
        return false;
    spool_read(shuffle->store.spool, buf_push(loaded, piece.size), piece.size, piece.offset);
    return true;
}

/* Copies a short stretch of a part to that buffer, as far as there is room, and returns where it
 * stopped. Each record is then fetched from its scattered place only once. */
static size_t load_stretch(const Shuffle *shuffle, const Part *part, size_t from, size_t to,
                           Buf *loaded)
{
    if (to - from > 4 * RECORDS_PER_PIECE / shuffle->part_count)
        return from;
    Record *const *records = part->sorted.item;
    size_t at = from;
    for (; at < to && loaded->n + record_size(records[at]) <= shuffle->load_size; at++) {
        if (at + PREFETCH_AHEAD < to)
            record_prefetch(records[at + PREFETCH_AHEAD], record_size(records[at]));
        buf_put(loaded, record_bytes(records[at]));
    }
    return at;
}

/* What is loaded is sorted again as one, which is quicker than merging it. */
static void reduce_piece(Block *block, void *context)
{
    Shuffle *shuffle = context;
    Merge merge = {.store = &shuffle->store};
    RecordList pooled = {0};
    Buf *loaded = &shuffle->stages[block->worker].loaded;
    loaded->n = 0;
    for (Part *part = shuffle->parts; part < shuffle->parts + shuffle->part_count; part++) {
        size_t from = piece_start(shuffle, part, block->index),
               to = piece_start(shuffle, part, block->index + 1);
        add_sorted(&merge, part, load_stretch(shuffle, part, from, to, loaded), to);
        ARRAY_EACH (run, &part->runs)
            if (!load_piece(shuffle, run_piece(run, block->index), loaded))
                merge_add_piece(&merge, run, block->index);
    }
    EACH_RECORD (record, loaded)
        *ARRAY_PUSH(&pooled) = record;
    sort_records(pooled.item, pooled.n);
    if (pooled.n)
        merge_add_sorted(&merge, pooled.item, pooled.n);
    shuffle->reduce(block, &merge, shuffle->context);
    merge_free(&merge);
    ARRAY_FREE(&pooled);
}

void shuffle_reduce(Shuffle *shuffle, Reduce *reduce, void *context)
{
    Command *command = shuffle->command;
    shuffle->reduce = reduce;
    shuffle->context = context;
    loop_pieces(command, command->threads, &(Loop){.work = close_stage, .context = shuffle});
    if (shuffle->kind == SHUFFLE_HASHED) {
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
    for (size_t i = 0; i < shuffle->part_count; i++) {
        empty_part(&shuffle->parts[i]);
        ARRAY_EACH (run, &shuffle->parts[i].runs)
            free(run->cuts);
        ARRAY_FREE(&shuffle->parts[i].runs);
    }
    if (shuffle->store.spool >= 0)
        close(shuffle->store.spool);
    ARRAY_FREE(&shuffle->store.borders);
    arena_free(&shuffle->border_bytes);
    for (size_t i = 0; i < command->threads; i++)
        buf_free(&shuffle->stages[i].loaded);
    free(shuffle->stages);
    free(shuffle);
}
