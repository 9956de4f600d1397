/* Reads the dimension. Threads prepare its rows, and one at a time adds them to the table. */
#include <stdlib.h>

#include "join.h"

bool can_match(const Join *join, Str field)
{
    return is_null(field) ? join->match_null : field.n || join->match_empty;
}

void put_held(Buf *out, uint32_t line, const Str *fields, size_t n)
{
    size_t size = sizeof(Held) + (n + 1) * sizeof(uint32_t), at = size;
    for (size_t i = 0; i < n; i++)
        size += fields[i].n + 1;
    Held *held = buf_push(out, size);
    held->line = line;
    for (size_t i = 0; i < n; i++) {
        held->start[i] = (uint32_t)at;
        *copy_with_slack((char *)held + at, fields[i]) = '\t';
        at += fields[i].n + 1;
    }
    held->start[n] = (uint32_t)at;
}

static Str key_of(const Join *join, Block *block, const Row *row)
{
    const Places *keys = &join->dim.keys;
    ARRAY_EACH (key, keys)
        if (!can_match(join, row_field(row, *key)))
            return NO_KEY;
    return row_key(block, row, keys->item, keys->n);
}

/* The block's aside gets a record for each row, with the hash of its key as its order. */
static void prepare_rows(Block *block, void *context)
{
    Join *join = context;
    const Places *columns = &join->dim.held;
    Str *fields = arena_take(&block->arena, columns->n * sizeof *fields);
    Buf held = {0};
    for (Row row; next_row(block, &row); held.n = 0) {
        Str key = key_of(join, block, &row);
        if (str_equal(key, NO_KEY) && !marks_dimension(join))
            continue;
        for (size_t i = 0; i < columns->n; i++)
            fields[i] = row_field(&row, columns->item[i]);
        put_held(&held, row.line, fields, columns->n);
        record_append(&block->aside, hash_str(key), key, buf_str(&held));
        if (!row.plain)
            __atomic_store_n(&join->is_plain, false, __ATOMIC_RELAXED);
    }
    buf_free(&held);
}

Later judge_later(const Join *join, const Held *first, const Held *later)
{
    if (join->kind >= JOIN_SEMI)
        return join->test ? LATER_IS_ADDED : LATER_IS_DROPPED;
    switch (join->duplicates) {
    case DUPLICATES_ALL:
        return LATER_IS_ADDED;
    case DUPLICATES_FIRST:
        return LATER_IS_DROPPED;
    case DUPLICATES_LAST:
        return LATER_REPLACES;
    default:
        return str_equal(written_fields(first, &join->dim), written_fields(later, &join->dim))
                   ? LATER_IS_DROPPED
                   : LATER_IS_ERROR;
    }
}

void report_duplicate(const Join *join, Origin origin, Str key)
{
    if (getenv("PIPEHOUSE_CONCEAL"))
        key = STR("(withheld)");
    die("%s:%ju: column %s: repeats with other values (--duplicates chooses among them): \"%.*s\"",
        origin.file, (uintmax_t)origin.line, join->key_names, SHOW(key));
}

/* False if the key is there, and that is an error. */
static bool add_row(Join *join, const Record *row)
{
    Table *table = &join->dimension;
    Str key = record_key(row), value = record_value(row);
    if (str_equal(key, NO_KEY)) {
        record_append(&table->records, 0, key, value);
        return true;
    }
    Record *first = table_add(table, row->order, 0, key, value);
    Later later = first ? judge_later(join, RECORD_VALUE(Held, first), RECORD_VALUE(Held, row))
                        : LATER_IS_DROPPED;
    if (later == LATER_IS_DROPPED || later == LATER_IS_ERROR)
        return later == LATER_IS_DROPPED;
    uint32_t place = table_place(table->records.n), last = (uint32_t)(first->order >> 32);
    if (later == LATER_REPLACES) {
        table_probe(table, row->order, key)->place = place;
    } else {
        (last ? table_record(table, last) : first)->order |= place;
        first->order = (uint64_t)place << 32 | (uint32_t)first->order;
    }
    record_append(&table->records, 0, key, value);
    return true;
}

static Origin origin_of(const Block *block, const Record *row)
{
    return (Origin){block->input->path, block_line_number(block, RECORD_VALUE(Held, row)->line)};
}

static void add_rows(Block *block, void *context)
{
    Join *join = context;
    size_t ahead = 0, lead = 0;
    EACH_RECORD (row, &block->aside) {
        for (; lead < PREFETCH_AHEAD && ahead < block->aside.n; lead++) {
            const Record *later = (const void *)(block->aside.s + ahead);
            table_prefetch_slot(&join->dimension, later->order);
            ahead += record_size(later);
        }
        lead--;
        if (join->spill)
            spill_dimension_row(join->spill, row->order, record_key(row), record_value(row),
                                origin_of(block, row));
        else if (!add_row(join, row))
            report_duplicate(join, origin_of(block, row), record_key(row));
    }
    /* A row that has been spilled no longer knows its line, so it could not be rejected. */
    size_t footprint = table_footprint(&join->dimension);
    if (join->reason && footprint > TABLE_MOST_BYTES)
        die("with --reject, the dimension must be within the limit of 16 GiB");
    if (!join->reason && !join->spill &&
        footprint > LESSER(join->command->memory / 3 * 2, TABLE_MOST_BYTES))
        spill_start(join);
}

static Sieve sieve_of(const Table *table)
{
    enum { SLOTS_PER_WORD = 8 };
    Sieve sieve = {.mask = table->mask / SLOTS_PER_WORD};
    sieve.words = allocate(sieve.mask + 1, sizeof *sieve.words);
    for (size_t i = 0; table->count && i <= table->mask; i++) {
        const Slot *slot = table_slot(table, i);
        *sieve_word(&sieve, slot->hash) |= slot->place ? sieve_bits(slot->hash) : 0;
    }
    return sieve;
}

void dimension_load(Join *join)
{
    size_t width = join->dim.held.n;
    Str *nulls = allocate(width, sizeof *nulls);
    for (size_t i = 0; i < width; i++)
        nulls[i] = null_field();
    Buf lacking = {0};
    put_held(&lacking, 0, nulls, width);
    join->lacking = held_row((const void *)lacking.s, width);
    free(nulls);

    join->is_plain = true;
    loop_rows(join->command, join->dim.reader, &(Loop){prepare_rows, add_rows, join});
    join->sieve = sieve_of(&join->dimension);
    tally_set_dimension_apart(&join->command->tally);
}

void put_leftover(const Join *join, Rows *out, const Held *held, bool is_matched)
{
    if (!marks_dimension(join) || is_matched != (join->kind == JOIN_RIGHT_SEMI))
        return;
    for (size_t i = 0; i < join->input.written; i++)
        put_field(out, NULL_FIELD);
    buf_put(&out->text, written_fields(held, &join->dim));
    end_row(out);
}

static void write_leftovers(Block *block, void *context)
{
    const Join *join = context;
    EACH_RECORD (record, &join->dimension.records) {
        const Held *held = RECORD_VALUE(Held, record);
        put_leftover(join, &block->out[JOINED], held, held->line == MATCHED);
        block_drain(block);
    }
}

void dimension_finish(Join *join)
{
    if (marks_dimension(join))
        loop_pieces(join->command, 1, &(Loop){.work = write_leftovers, .context = join});
    table_free(&join->dimension);
}
