/* Joins a batch with a dimension that is in memory. No field is copied: the rows that are handed
 * on point into the input and into the table. */
#include <stdlib.h>

#include "join.h"

/* Rows of the batch, each with a row of the dimension. */
typedef struct {
    size_t n;
    uint32_t rows[BATCH_ROWS];
    Row others[BATCH_ROWS];
} Pairs;

typedef struct {
    const Join *join;
    Batch *batch;
    Batch written, tested; /* its columns that are handed on, and those of the test */
    uint32_t settled;      /* the rows before this one are done */
    bool is_matched[BATCH_ROWS];
    Pairs untested, ready;
} Probe;

Str mark_field(bool is_matched)
{
    static const char WORDS[2][BUF_SLACK + sizeof "false"] = {"false", "true"};
    return str(WORDS[is_matched]);
}

static Vector dimension_column(const Join *join, const Pairs *pairs, size_t place)
{
    return (Vector){pairs->others, place, .plain = join->is_plain, .tabbed = true};
}

static void hand_on_ready(Probe *probe)
{
    const Join *join = probe->join;
    Pairs *ready = &probe->ready;
    size_t own = join->input.written, more = join->kind == JOIN_MARK ? 1 : join->dim.written;
    Batch out = batch_pick(&probe->written, ready->rows, ready->n, more);
    for (size_t i = 0; i < join->dim.written; i++)
        out.columns[own + i] = dimension_column(join, ready, i);
    if (join->kind == JOIN_MARK) {
        Str *marks = BATCH_ARRAY(&out, Str);
        for (size_t i = 0; i < ready->n; i++)
            marks[i] = mark_field(probe->is_matched[ready->rows[i]]);
        out.columns[own] = (Vector){.fields = marks, .plain = true};
    }
    hand_on(&out);
    ready->n = 0;
}

static inline void write_pair(Probe *probe, uint32_t row, Row other)
{
    Pairs *ready = &probe->ready;
    ready->rows[ready->n] = row;
    ready->others[ready->n++] = other;
    if (ready->n == BATCH_ROWS)
        hand_on_ready(probe);
}

static Str key_of(const Join *join, const Batch *batch, size_t row)
{
    return batch_key(batch, join->input.keys.item, join->input.keys.n, row);
}

static void settle_row(Probe *probe, uint32_t row)
{
    const Join *join = probe->join;
    Batch *batch = probe->batch;
    bool is_matched = probe->is_matched[row];
    if (!is_matched && join->reason) {
        batch_reject_as(batch, row, NULL, join->reason, key_of(join, batch, row));
        return;
    }
    if (!is_matched && join->unmatched) {
        put_field(&batch->block->out[UNMATCHED], batch_text(&probe->written, row));
        end_row(&batch->block->out[UNMATCHED]);
    }
    if (stands_alone(join, is_matched))
        write_pair(probe, row, join->lacking);
    else if (!is_matched || join->kind == JOIN_ANTI)
        batch->block->filtered++;
}

/* Most joins only drop the rows without a match, and those are counted at the end. */
static inline bool only_drops(const Join *join)
{
    return !stands_alone(join, true) && !stands_alone(join, false) && !join->reason &&
           !join->unmatched;
}

static inline void settle_before(Probe *probe, size_t row)
{
    for (; probe->settled < LESSER(row, probe->batch->n); probe->settled++)
        if (!probe->batch->gone[probe->settled])
            settle_row(probe, probe->settled);
}

static inline bool was_matched(const Row *other)
{
    return __atomic_load_n(&((const Held *)(const void *)other->base)->line, __ATOMIC_RELAXED) ==
           MATCHED;
}

static inline void take_match(Probe *probe, uint32_t row, Row other)
{
    const Join *join = probe->join;
    if (!only_drops(join))
        settle_before(probe, row);
    probe->is_matched[row] = true;
    if (marks_dimension(join) && !was_matched(&other))
        __atomic_store_n(&((Held *)(void *)other.base)->line, MATCHED, __ATOMIC_RELAXED);
    if (writes_pairs(join) && row < probe->batch->n)
        write_pair(probe, row, other);
}

size_t test_pairs(const Join *join, Batch *pairs, uint32_t passed[static BATCH_ROWS])
{
    Block *block = pairs->block;
    size_t known = block->bad.n,
           n = expr_select(join->test, pairs, passed, batch_list(pairs, passed));
    if (block->bad.n > known) {
        const BadLine *bad = ARRAY_LAST(&block->bad);
        Str value = join->command->tally.conceal || getenv("PIPEHOUSE_CONCEAL") ? STR("(withheld)")
                                                                                : bad->value;
        die("--test: %.*s: \"%.*s\"", SHOW(bad->reason), SHOW(value));
    }
    arena_reset(&block->making);
    return n;
}

static void take_untested(Probe *probe)
{
    const Join *join = probe->join;
    Pairs *untested = &probe->untested;
    Batch pairs = batch_pick(&probe->tested, untested->rows, untested->n, 0);
    for (size_t i = 0; i < join->tested.n; i++)
        if (join->tested.item[i].of_dimension)
            pairs.columns[i] = dimension_column(join, untested, join->tested.item[i].place);
    uint32_t passed[BATCH_ROWS];
    for (size_t i = 0, n = test_pairs(join, &pairs, passed); i < n; i++)
        take_match(probe, untested->rows[passed[i]], untested->others[passed[i]]);
    untested->n = 0;
}

/* Where no pairs are written, it stops as soon as more of them can tell nothing new. */
static inline void meet(Probe *probe, uint32_t row, const Record *record)
{
    const Join *join = probe->join;
    Pairs *untested = &probe->untested;
    for (; record; record = next_of_key(&join->dimension, record)) {
        Row other = held_row(RECORD_VALUE(Held, record), join->dim.held.n);
        if (join->kind >= JOIN_SEMI && probe->is_matched[row])
            return;
        if (!join->test) {
            bool is_known = !writes_pairs(join) && was_matched(&other);
            take_match(probe, row, other);
            if (is_known)
                return;
            continue;
        }
        untested->rows[untested->n] = row;
        untested->others[untested->n++] = other;
        if (untested->n == BATCH_ROWS)
            take_untested(probe);
    }
}

static void find_keys(const Join *join, const Batch *batch, Str *keys)
{
    const Places *places = &join->input.keys;
    const Vector first = places->n == 1 ? batch->columns[places->item[0]] : (Vector){0};
    for (size_t row = 0, n = batch->n; row < n; row++)
        keys[row] = first.plain ? vector_field(batch, &first, row) : key_of(join, batch, row);
}

/* Each step is taken for all rows before the next, so that their cache misses overlap. A key that
 * can match nothing is not in the table. */
static void look_up(Probe *probe)
{
    const Join *join = probe->join;
    const size_t LEAD = 2 * (size_t)PREFETCH_AHEAD;
    const Table *table = &join->dimension;
    const Batch *batch = probe->batch;
    Str keys[BATCH_ROWS];
    uint64_t hashes[BATCH_ROWS];
    uint32_t rows[BATCH_ROWS];
    find_keys(join, batch, keys);
    for (size_t row = 0; row < batch->n; row++) {
        hashes[row] = hash_str(keys[row]);
        __builtin_prefetch(sieve_word(&join->sieve, hashes[row]));
    }
    size_t n = 0;
    for (uint32_t row = 0; row < batch->n; row++) {
        rows[n] = row;
        n += may_have(&join->sieve, hashes[row]) & !batch->gone[row];
    }
    for (size_t i = 0; i < n + 2 * LEAD; i++) {
        if (i < n)
            table_prefetch_slot(table, hashes[rows[i]]);
        if (i - LEAD < n)
            table_prefetch_record(table, hashes[rows[i - LEAD]]);
        if (i >= 2 * LEAD) {
            uint32_t row = rows[i - 2 * LEAD];
            meet(probe, row, table_find(table, hashes[row], keys[row]));
        }
    }
}

static Batch view_of(const Batch *batch, size_t width)
{
    Batch view = {batch->block,    batch->n,
                  width,           arena_take(batch->arena, width * sizeof(Vector)),
                  batch->lines,    batch->gone,
                  batch->sequence, .arena = batch->arena};
    memset(view.columns, 0, width * sizeof(Vector));
    return view;
}

void join_batch(const Join *join, Batch *batch)
{
    Probe probe;
    probe.join = join;
    probe.batch = batch;
    probe.settled = 0;
    probe.untested.n = probe.ready.n = 0;
    memset(probe.is_matched, false, batch->n);
    probe.written = view_of(batch, join->input.written);
    for (size_t i = 0; i < join->input.written; i++)
        if (join->unmatched || step_is_wanted(batch->block->step, i))
            probe.written.columns[i] = batch->columns[join->input.held.item[i]];
    probe.tested = view_of(batch, join->tested.n);
    for (size_t i = 0; i < join->tested.n; i++)
        if (!join->tested.item[i].of_dimension)
            probe.tested.columns[i] =
                batch->columns[join->input.held.item[join->tested.item[i].place]];

    look_up(&probe);
    if (probe.untested.n)
        take_untested(&probe);
    if (only_drops(join))
        for (size_t row = 0; row < batch->n; row++)
            batch->block->filtered += !(probe.is_matched[row] | batch->gone[row]);
    else
        settle_before(&probe, batch->n);
    if (probe.ready.n)
        hand_on_ready(&probe);
}
