/* The join of a dimension that does not fit in memory. Both sides are shuffled by key and joined
 * a key at a time; a second shuffle puts the result back in order. */
#include <pthread.h>
#include <stdlib.h>

#include "groups/shuffle.h"
#include "groups/tape.h"
#include "join.h"

struct Spill {
    const Join *join;
    Shuffle *by_key, *by_line;
    uint64_t dimension_rows;
    Buf record;

    pthread_mutex_t lock; /* guards the earliest duplicate */
    uint64_t duplicate;   /* its sequence, or 0 */
    Origin duplicate_origin;
    Buf duplicate_key;
};

/* A value in by_key begins with its sequence, big-endian. This bit puts the dimension first there,
 * and last in by_line. */
static const uint64_t LATER_SIDE = UINT64_C(1) << 63;

void spill_start(Join *join)
{
    Command *command = join->command;
    Spill *spill = join->spill = allocate(1, sizeof *spill);
    *spill = (Spill){.join = join, .lock = PTHREAD_MUTEX_INITIALIZER};
    spill->by_key = shuffle_new(command, SHUFFLE_HASHED, command->memory / 16 * 7, NULL, NULL);
    spill->by_line = shuffle_new(command, SHUFFLE_SORTED, command->memory / 16 * 7, NULL, NULL);
    buf_free(&join->dimension.slots);
    EACH_RECORD (record, &join->dimension.records)
        spill_dimension_row(spill, hash_str(record_key(record)), record_key(record),
                            record_value(record), (Origin){0});
    table_free(&join->dimension);
}

void spill_dimension_row(Spill *spill, uint64_t hash, Str key, Str held, Origin origin)
{
    spill->record.n = 0;
    buf_put_be64(&spill->record, ++spill->dimension_rows);
    buf_put(&spill->record, BYTES(origin));
    buf_put(&spill->record, held);
    if (str_equal(key, NO_KEY))
        hash = hash_str(BYTES(spill->dimension_rows)); /* these need not stay together */
    shuffle_put(spill->by_key, 0, hash, key, buf_str(&spill->record));
}

void spill_batch(Spill *spill, Batch *batch)
{
    const Side *input = &spill->join->input;
    Str *fields = arena_take(batch->arena, input->held.n * sizeof *fields);
    Buf value = {0};
    for (size_t row = 0; row < batch->n; row++, value.n = 0) {
        if (batch->gone[row])
            continue;
        for (size_t i = 0; i < input->held.n; i++) {
            size_t column = input->held.item[i];
            fields[i] = reader_is_used(input->reader, column) ? batch_field(batch, column, row)
                                                              : null_field();
        }
        uint64_t sequence = batch_sequence(batch, row);
        buf_put_be64(&value, LATER_SIDE | sequence);
        put_held(&value, 0, fields, input->held.n);
        Str key = batch_key(batch, input->keys.item, input->keys.n, row);
        bool scatters = false;
        ARRAY_EACH (column, &input->keys)
            scatters |= !can_match(spill->join, batch_field(batch, *column, row));
        shuffle_put(spill->by_key, batch->block->worker, hash_str(scatters ? BYTES(sequence) : key),
                    key, buf_str(&value));
    }
    buf_free(&value);
}

/* One thread's work on one key. */
typedef struct {
    Spill *spill;
    Block *block;
    Buf key;
    Tape rows; /* of the dimension, as records whose order is their sequence */
    TapeReader reader;
    Buf matched; /* a bool for each */
    Buf record;
    Arena copies;
    Rows out[OUTPUTS];
    uint64_t pieces;
} Meeting;

/* The key of a record in by_line, whose value is rows. */
typedef struct {
    uint64_t order; /* big-endian, among the pieces of one sequence */
    uint32_t output, count;
} Piece;

static void hold_rows(Meeting *meeting, uint64_t sequence)
{
    for (uint32_t i = 0; i < OUTPUTS; i++) {
        Rows *out = &meeting->out[i];
        Piece piece = {htobe64(meeting->pieces++), i, (uint32_t)out->count};
        if (out->count)
            shuffle_put(meeting->spill->by_line, meeting->block->worker, sequence, BYTES(piece),
                        buf_str(&out->text));
        out->text.n = out->count = 0;
    }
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

static void add_dimension_row(Meeting *meeting, uint64_t sequence, Str value)
{
    Str held = str_after(value, sizeof(Origin));
    Later later = LATER_IS_ADDED;
    if (meeting->matched.n)
        later = judge_later(meeting->spill->join,
                            RECORD_VALUE(Held, (Record *)(void *)meeting->record.s),
                            (const void *)held.s);
    if (later == LATER_IS_ERROR)
        note_duplicate(meeting->spill, sequence, *(const Origin *)(const void *)value.s,
                       buf_str(&meeting->key));
    if (later == LATER_IS_ERROR || later == LATER_IS_DROPPED)
        return;
    if (later == LATER_REPLACES) {
        tape_clear(&meeting->rows);
        meeting->matched.n = 0;
    }
    meeting->record.n = 0;
    tape_put(&meeting->rows,
             record_bytes(record_append(&meeting->record, sequence, STR(""), held)));
    buf_putc(&meeting->matched, false);
}

/* Reads the next of the key's rows, as many as make a batch. */
static size_t read_others(Meeting *meeting, Row others[static BATCH_ROWS])
{
    enum { MOST_BYTES = 1 << 18 };
    arena_reset(&meeting->copies);
    size_t n = 0;
    const Record *record;
    for (size_t bytes = 0;
         n < BATCH_ROWS && bytes < MOST_BYTES && (record = tape_next_record(&meeting->reader));
         bytes += record->value_length)
        others[n++] = held_row((const void *)arena_copy(&meeting->copies, record_value(record)).s,
                               meeting->spill->join->dim.held.n);
    return n;
}

static size_t select_others(Meeting *meeting, const Held *own, const Row *others, size_t n,
                            uint32_t passed[static BATCH_ROWS])
{
    static const uint32_t NO_LINES[BATCH_ROWS];
    const Join *join = meeting->spill->join;
    for (uint32_t i = 0; i < n; i++)
        passed[i] = i;
    if (!join->test)
        return n;
    Arena *arena = &meeting->copies;
    Batch pairs = {meeting->block, n,
                   join->tested.n, arena_take(arena, join->tested.n * sizeof(Vector)),
                   NO_LINES,       memset(arena_take(arena, n), false, n),
                   .arena = arena};
    Row *owns = BATCH_ARRAY(&pairs, Row);
    for (size_t i = 0; i < n; i++)
        owns[i] = held_row(own, join->input.held.n);
    for (size_t i = 0; i < join->tested.n; i++)
        pairs.columns[i] = (Vector){join->tested.item[i].of_dimension ? others : owns,
                                    .index = join->tested.item[i].place};
    return test_pairs(join, &pairs, passed);
}

static void put_pair(const Join *join, Rows *out, const Held *own, const Row *other)
{
    buf_put(&out->text, written_fields(own, &join->input));
    if (other)
        buf_put(&out->text, written_fields((const void *)other->base, &join->dim));
}

static bool find_matches(Meeting *meeting, uint64_t sequence, const Held *own)
{
    const Join *join = meeting->spill->join;
    Rows *out = &meeting->out[JOINED];
    Row others[BATCH_ROWS];
    uint32_t passed[BATCH_ROWS];
    bool is_matched = false;
    if (!join->test && !writes_pairs(join) && meeting->matched.n && meeting->matched.s[0])
        return true;
    tape_rewind(&meeting->reader, &meeting->rows);
    for (size_t done = 0, n;
         !(is_matched && join->kind >= JOIN_SEMI) && (n = read_others(meeting, others));
         done += n) {
        for (size_t i = 0, count = select_others(meeting, own, others, n, passed); i < count; i++) {
            is_matched = true;
            meeting->matched.s[done + passed[i]] = true;
            if (writes_pairs(join)) {
                put_pair(join, out, own, &others[passed[i]]);
                end_row(out);
            }
        }
        hold_rows(meeting, sequence);
    }
    return is_matched;
}

static void join_row(Meeting *meeting, uint64_t sequence, const Held *own)
{
    const Join *join = meeting->spill->join;
    bool is_matched = find_matches(meeting, sequence, own);
    if (!is_matched && join->unmatched) {
        put_pair(join, &meeting->out[UNMATCHED], own, NULL);
        end_row(&meeting->out[UNMATCHED]);
    }
    if (stands_alone(join, is_matched)) {
        put_pair(join, &meeting->out[JOINED], own, &join->lacking);
        if (join->kind == JOIN_MARK)
            put_field(&meeting->out[JOINED], mark_field(is_matched));
        end_row(&meeting->out[JOINED]);
    } else if (!is_matched || join->kind == JOIN_ANTI) {
        meeting->block->filtered++;
    }
    hold_rows(meeting, sequence);
}

static void end_key(Meeting *meeting)
{
    const Join *join = meeting->spill->join;
    tape_rewind(&meeting->reader, &meeting->rows);
    for (size_t i = 0; marks_dimension(join) && i < meeting->matched.n; i++) {
        const Record *record = tape_next_record(&meeting->reader);
        put_leftover(join, &meeting->out[JOINED], RECORD_VALUE(Held, record),
                     meeting->matched.s[i]);
        hold_rows(meeting, LATER_SIDE | record->order);
    }
    tape_clear(&meeting->rows);
    meeting->matched.n = meeting->key.n = 0;
}

static void join_keys(Block *block, Merge *records, void *context)
{
    Spill *spill = context;
    const Command *command = spill->join->command;
    Meeting meeting = {spill, block, .rows = tape_new(command->memory / 8 / command->threads)};
    for (const Record *record; (record = merge_next(records));) {
        Str key = record_key(record), rest = str_after(record_value(record), sizeof(uint64_t));
        if (!str_equal(key, buf_str(&meeting.key)) || str_equal(key, NO_KEY)) {
            end_key(&meeting);
            buf_put(&meeting.key, key);
        }
        uint64_t sequence = load_be64(record->bytes);
        if (sequence & LATER_SIDE)
            join_row(&meeting, sequence ^ LATER_SIDE, (const void *)rest.s);
        else
            add_dimension_row(&meeting, sequence, rest);
    }
    end_key(&meeting);
    Buf *buffers[] = {&meeting.key,    &meeting.reader.buffer,    &meeting.matched,
                      &meeting.record, &meeting.out[JOINED].text, &meeting.out[UNMATCHED].text};
    for (size_t i = 0; i < COUNT(buffers); i++)
        buf_free(buffers[i]);
    tape_free(&meeting.rows);
    arena_free(&meeting.copies);
}

static void release_rows(Block *block, Merge *records, void *context)
{
    (void)context;
    for (const Record *record; (record = merge_next(records)); block_drain(block)) {
        Piece piece;
        memcpy(&piece, record_key(record).s, sizeof piece);
        buf_put(&block->out[piece.output].text, record_value(record));
        block->out[piece.output].count += piece.count;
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
