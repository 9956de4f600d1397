#include "join.h"

#include <stdlib.h>

/* The rows of one key are a list. Each has the place of the next in the low half of its `order`;
 * the first, which alone has a slot, has the place of the last in the high half. */
static uint32_t next_place(const Record *record)
{
    return (uint32_t)record->order;
}

static uint32_t last_place(const Record *first)
{
    return (uint32_t)(first->order >> 32);
}

bool dimension_add(const Join *join, Table *dimension, uint64_t hash, Str key, Str taken)
{
    Record *first = table_add(dimension, hash, 0, key, taken);
    if (!first || join->kind >= JOIN_SEMI || join->duplicates == DUPLICATES_FIRST)
        return true;
    if (join->duplicates == DUPLICATES_ERROR)
        return str_equal(record_value(first), taken);
    uint64_t place = table_place(dimension->records.n);
    Record *last = last_place(first) ? table_record(dimension, last_place(first)) : first;
    last->order |= place;
    first->order = place << 32 | next_place(first);
    record_append(&dimension->records, 0, key, taken);
    return true;
}

void report_duplicate(const Join *join, Origin origin, Str key)
{
    if (getenv("PIPEHOUSE_CONCEAL"))
        key = STR("(withheld)");
    die("%s:%ju: column %s: repeats with other values (--duplicates chooses among them): \"%.*s\"",
        origin.file, (uintmax_t)origin.line, join->key_names, SHOW(key));
}

static void put_joined(Rows *out, Str row, Str taken)
{
    put_field(out, row);
    buf_put(&out->text, taken);
    end_row(out);
}

bool join_row(const Join *join, const Table *dimension, const Record *match, Str row, Rows *out)
{
    if (!match) {
        bool kept = join->kind == JOIN_LEFT || join->kind == JOIN_ANTI;
        if (join->unmatched)
            put_joined(&out[UNMATCHED], row, STR(""));
        if (kept)
            put_joined(&out[JOINED], row, buf_str(&join->nulls));
        return kept;
    }
    if (join->kind == JOIN_ANTI)
        return false;
    if (join->duplicates == DUPLICATES_LAST && last_place(match))
        match = table_record(dimension, last_place(match));
    for (; match; match = next_place(match) ? table_record(dimension, next_place(match)) : NULL)
        put_joined(&out[JOINED], row, record_value(match));
    return true;
}
