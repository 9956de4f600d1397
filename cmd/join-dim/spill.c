#include "spill.h"

#include <pthread.h>
#include <stdlib.h>

struct Spill {
    Command *command;
    const Join *join;
    Shuffle *by_key, *by_line;
    uint64_t dimension_rows;
    Buf record;

    pthread_mutex_t lock; /* guards the earliest duplicate */
    uint64_t duplicate;   /* its sequence, or 0 */
    Origin duplicate_origin;
    Buf duplicate_key;
};

/* A value in by_key begins with its sequence, big-endian. This bit puts the dimension first. */
static const uint64_t INPUT_SIDE = UINT64_C(1) << 63;

Spill *spill_start(Command *command, const Join *join, Table *dimension)
{
    Spill *spill = allocate(1, sizeof *spill);
    *spill = (Spill){.command = command, .join = join, .lock = PTHREAD_MUTEX_INITIALIZER};
    spill->by_key = shuffle_new(command, SHUFFLE_HASHED, command->memory / 2, NULL, NULL);
    spill->by_line = shuffle_new(command, SHUFFLE_SORTED, command->memory / 2, NULL, NULL);
    buf_free(&dimension->slots);
    EACH_RECORD (record, &dimension->records)
        spill_dimension_row(spill, hash_str(record_key(record)), record_key(record),
                            record_value(record), (Origin){0});
    table_free(dimension);
    return spill;
}

void spill_dimension_row(Spill *spill, uint64_t hash, Str key, Str taken, Origin origin)
{
    spill->record.n = 0;
    buf_put_be64(&spill->record, ++spill->dimension_rows);
    buf_put(&spill->record, BYTES(origin));
    buf_put(&spill->record, taken);
    shuffle_put(spill->by_key, 0, hash, key, buf_str(&spill->record));
}

void spill_row(Spill *spill, Block *block, uint32_t line, uint64_t hash, Str key, Str row)
{
    uint64_t sequence = line_sequence(block, line);
    block->aside.n = 0;
    buf_put_be64(&block->aside, INPUT_SIDE | sequence);
    buf_put(&block->aside, row);
    /* No row of the dimension has a NULL key, and these need not stay together. */
    shuffle_put(spill->by_key, block->worker, key.s ? hash : hash_str(BYTES(sequence)),
                key.s ? key : NULL_FIELD, buf_str(&block->aside));
}

static void note_duplicate(Spill *spill, uint64_t sequence, Origin origin, Str key)
{
    pthread_mutex_lock(&spill->lock);
    if (!spill->duplicate || sequence < spill->duplicate) {
        spill->duplicate = sequence;
        spill->duplicate_origin = origin;
        spill->duplicate_key.n = 0;
        buf_put(&spill->duplicate_key, key);
    }
    pthread_mutex_unlock(&spill->lock);
}

/* A record in by_line has the rows as its value, and their output and number as its key. */
static void hold_rows(const Spill *spill, const Block *block, uint64_t sequence, Rows *out)
{
    for (uint32_t i = 0; i < OUTPUTS; i++) {
        uint32_t key[] = {i, (uint32_t)out[i].count};
        if (out[i].count)
            shuffle_put(spill->by_line, block->worker, sequence, BYTES(key), buf_str(&out[i].text));
        out[i].text.n = out[i].count = 0;
    }
}

static void join_keys(Block *block, Merge *records, void *context)
{
    Spill *spill = context;
    Table dimension = {0}; /* of one key */
    Rows out[OUTPUTS] = {0};
    for (const Record *record; (record = merge_next(records));) {
        Str key = record_key(record), rest = str_after(record_value(record), sizeof(uint64_t));
        uint64_t sequence = load_be64(record->bytes);
        const Record *match = table_find(&dimension, record->order, key);
        if (sequence & INPUT_SIDE) {
            block->filtered += !join_row(spill->join, &dimension, match, rest, out);
            hold_rows(spill, block, sequence, out);
            continue;
        }
        if (!match)
            table_clear(&dimension);
        if (!dimension_add(spill->join, &dimension, record->order, key,
                           str_after(rest, sizeof(Origin))))
            note_duplicate(spill, sequence, *(const Origin *)(const void *)rest.s, key);
    }
    table_free(&dimension);
    for (size_t i = 0; i < OUTPUTS; i++)
        buf_free(&out[i].text);
}

static void release_rows(Block *block, Merge *records, void *context)
{
    (void)context;
    for (const Record *record; (record = merge_next(records)); block_drain(block)) {
        uint32_t key[2];
        memcpy(key, record_key(record).s, sizeof key);
        buf_put(&block->out[key[0]].text, record_value(record));
        block->out[key[0]].count += key[1];
    }
}

void spill_finish(Spill *spill)
{
    shuffle_reduce(spill->by_key, join_keys, spill);
    if (spill->duplicate)
        report_duplicate(spill->join, spill->duplicate_origin, buf_str(&spill->duplicate_key));
    shuffle_reduce(spill->by_line, release_rows, NULL);
    buf_free(&spill->record);
    free(spill);
}
