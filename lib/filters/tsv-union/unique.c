#include "unique.h"

#include "steps/step.h"

static const char REPEATS[] = "repeats an earlier row's";

typedef struct {
    uint64_t hash;
    Str key;
    uint32_t line;
    size_t end; /* of the row in the output */
} Noted;

/* The row, and what it has or would have as a reject. */
enum { ROW, REASON, VALUE, TEXT, PARTS };

/* Followed by the bytes of its parts. */
typedef struct {
    uint64_t sequence; /* big-endian, so that the records of one key sort by it */
    const char *file;
    uint64_t line;
    uint64_t lengths[PARTS];
} Held;

void unique_note(Block *block, uint32_t line, Str key)
{
    Noted *noted = buf_push(&block->aside, sizeof *noted);
    *noted = (Noted){hash_str(key), arena_copy(&block->arena, key), line, block->out->text.n};
}

static void drop_repeats(Unique *unique, Block *block)
{
    const Noted *noted = (const void *)block->aside.s;
    Rows *out = block->out;
    size_t n = block->aside.n / sizeof *noted, start = 0;
    out->text.n = out->count = 0;
    for (size_t i = 0; i < n; start = noted[i++].end) {
        if (i + PREFETCH_AHEAD < n)
            table_prefetch_slot(&unique->seen, noted[i + PREFETCH_AHEAD].hash);
        if (table_add(&unique->seen, noted[i].hash, noted[i].hash, noted[i].key, STR(""))) {
            reject_line(block, noted[i].line, unique->columns, REPEATS, noted[i].key);
            if (!block->tolerant)
                return;
            continue;
        }
        if (out->text.n != start)
            memmove(out->text.s + out->text.n, out->text.s + start, noted[i].end - start);
        out->text.n += noted[i].end - start;
        out->count++;
        made_of(block, noted[i].line);
    }
}

static void start_holding(Unique *unique)
{
    Command *command = unique->command;
    unique->by_key = shuffle_new(command, SHUFFLE_HASHED, command->memory / 3, NULL, NULL);
    unique->by_line = shuffle_new(command, SHUFFLE_SERIAL, command->memory / 2, NULL, NULL);
    EACH_RECORD (record, &unique->seen.records)
        shuffle_put(unique->by_key, 0, record->order, record_key(record), STR(""));
    table_free(&unique->seen);
}

static Str pack(Unique *unique, const Block *block, const BadLine *bad, Str row)
{
    Buf *record = &unique->record;
    Reject reject = block_reject(block, bad);
    const Str parts[PARTS] = {row, reject.reason, reject.value, reject.text};
    record->n = 0;
    Held *held = buf_push(record, sizeof *held);
    *held = (Held){htobe64(++unique->held),
                   reject.file,
                   reject.line,
                   {parts[ROW].n, parts[REASON].n, parts[VALUE].n, parts[TEXT].n}};
    for (size_t i = 0; i < COUNT(parts); i++)
        buf_put(record, parts[i]);
    return buf_str(record);
}

static void unpack(const Held *held, Str parts[PARTS])
{
    const char *next = (const char *)(held + 1);
    for (size_t i = 0; i < PARTS; i++) {
        parts[i] = (Str){next, held->lengths[i]};
        next += parts[i].n;
    }
}

/* Those before a line, from the first that is not held yet. */
static void hold_rejects(Unique *unique, Block *block, size_t *next, uint32_t line)
{
    for (; *next < block->bad.n && block->bad.item[*next].line < line; ++*next) {
        Str record = pack(unique, block, &block->bad.item[*next], STR(""));
        shuffle_put(unique->by_line, 0, unique->held, STR("bad"), record);
    }
}

static void hold_back(Unique *unique, Block *block)
{
    const Noted *noted = (const void *)block->aside.s;
    size_t rejects = 0;
    sort_bad_lines(block);
    for (size_t i = 0, start = 0; i < block->aside.n / sizeof *noted; start = noted[i++].end) {
        Str row = {block->out->text.s + start, noted[i].end - start - 1};
        BadLine if_repeated = {noted[i].line, STR(""), .value = noted[i].key};
        hold_rejects(unique, block, &rejects, noted[i].line);
        shuffle_put(unique->by_key, 0, noted[i].hash, noted[i].key,
                    pack(unique, block, &if_repeated, row));
    }
    hold_rejects(unique, block, &rejects, UINT32_MAX);
    block->out->text.n = block->out->count = block->bad.n = 0;
}

void unique_commit(Unique *unique, Block *block)
{
    if (unique->by_key) {
        hold_back(unique, block);
        return;
    }
    drop_repeats(unique, block);
    if (table_footprint(&unique->seen) > LESSER(unique->command->memory / 3 * 2, TABLE_MOST_BYTES))
        start_holding(unique);
}

/* Sorts the rows back into input order. All but the first of each key get the key "bad". */
static void mark_repeats(Block *block, Merge *records, void *context)
{
    const Unique *unique = context;
    Buf *last = &block->scratch;
    bool any = false;
    for (const Record *record; (record = merge_next(records)); any = true) {
        bool repeated = any && str_equal(record_key(record), buf_str(last));
        last->n = 0;
        buf_put(last, record_key(record));
        if (record->value_length)
            shuffle_put(unique->by_line, block->worker, load_be64(record->bytes),
                        repeated ? STR("bad") : STR(""), record_value(record));
    }
}

static void write_held(Block *block, Merge *records, void *context)
{
    const Unique *unique = context;
    buf_printf(&block->scratch, "column %s: %s", unique->columns, REPEATS);
    for (const Record *record; (record = merge_next(records)); block_drain(block)) {
        const Held *held = RECORD_VALUE(const Held, record);
        Str parts[PARTS];
        unpack(held, parts);
        if (record->key_length) {
            Str reason = parts[REASON].n ? parts[REASON] : buf_str(&block->scratch);
            tally_reject(&unique->command->tally,
                         &(Reject){held->file, held->line, reason, parts[VALUE], parts[TEXT]});
        } else {
            put_field(block->out, parts[ROW]);
            end_row(block->out);
        }
    }
}

void unique_finish(Unique *unique)
{
    if (unique->by_key) {
        shuffle_reduce(unique->by_key, mark_repeats, unique);
        shuffle_reduce(unique->by_line, write_held, unique);
    }
}
