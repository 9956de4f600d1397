#include "cube.h"

#include <stdlib.h>

#include "sums.h"
#include "values/decimal.h"

typedef ARRAY(size_t) Columns;

typedef struct {
    Row row;
    Str key;
    uint64_t order;
    bool has_few_people;
    Count *counts;
} Entry;

/* A --sum: the columns that spell the key of a row's total, then those that tell its sums apart. */
typedef struct {
    Columns total, by;
} Rollup;

static struct {
    uint64_t most;
    const Names *names; /* of the counts */
    Columns key, counted;
    size_t order; /* or NOT_FOUND */
    ARRAY(Rollup) rollups;
    ARRAY(Columns) row_sums; /* places among the counts: the total, then its parts */

    Arena text;
    ARRAY(Entry) entries;
    ARRAY(Entry *) sorted; /* by key, so that the order of the input decides nothing */
    Table by_key;          /* the order of each is its place in entries */
    CountList counts;
    SumList sums;
} cube;

static void add_columns(Columns *columns, Reader *reader, const Names *names)
{
    for (size_t i = 0; i < names->n; i++)
        *ARRAY_PUSH(columns) = reader_column(reader, names->name[i]);
}

static void parse_rollup(Reader *reader, const Names *key, const char *argument)
{
    Rollup *rollup = ARRAY_PUSH(&cube.rollups);
    *rollup = (Rollup){0};
    add_columns(&rollup->total, reader, key);
    Names words = {0};
    names_split(&words, argument, ',');
    for (size_t i = 0; i < words.n; i++) {
        Str rest = str(words.name[i]), name;
        str_cut(&rest, '=', &name);
        size_t place = names_find(key, name);
        if (!rest.s)
            *ARRAY_PUSH(&rollup->by) = reader_column(reader, name.s);
        else if (place != NOT_FOUND)
            rollup->total.item[place] = reader_column(reader, rest.s);
        else
            die_usage("--sum %s: %.*s is not a column of --key", argument, SHOW(name));
    }
    if (rollup->by.n == words.n)
        die_usage("--sum %s: say where the total is, as in --sum zone=parent_zone", argument);
    names_free(&words);
}

static void add_count_place(Columns *places, Str name, const char *argument)
{
    size_t place = names_find(cube.names, name);
    if (place == NOT_FOUND)
        die_usage("--row-sum %s: \"%.*s\" is not a column of --count", argument, SHOW(name));
    *ARRAY_PUSH(places) = place;
}

static void parse_row_sum(const char *argument)
{
    Columns *places = ARRAY_PUSH(&cube.row_sums);
    *places = (Columns){0};
    Str rest = str(argument), name;
    str_cut(&rest, '=', &name);
    if (!rest.s)
        die_usage("--row-sum takes TOTAL=COLS, not %s", argument);
    add_count_place(places, name, argument);
    while (str_cut(&rest, ',', &name))
        add_count_place(places, name, argument);
}

void cube_open(const CubeOptions *options, Reader *reader, const Names *counts, uint64_t most)
{
    cube.most = most;
    cube.names = counts;
    add_columns(&cube.key, reader, &options->key);
    add_columns(&cube.counted, reader, counts);
    cube.order = options->order ? reader_column(reader, options->order) : NOT_FOUND;
    for (size_t i = 0; i < options->sums.n; i++)
        parse_rollup(reader, &options->key, options->sums.name[i]);
    for (size_t i = 0; i < options->row_sums.n; i++)
        parse_row_sum(options->row_sums.name[i]);
}

static void put_key(Buf *out, const Row *row, const Columns *columns)
{
    ARRAY_EACH (column, columns) {
        put_canonical(out, row_field(row, *column));
        buf_putc(out, '\t');
    }
}

static Row keep_row(const Row *row)
{
    uint32_t *start = arena_take(&cube.text, (row->width + 1) * sizeof *start);
    for (size_t i = 0; i <= row->width; i++)
        start[i] = row->start[i] - row->start[0];
    return (Row){arena_copy(&cube.text, row_text(row)).s, start, row->width, 0, row->plain};
}

void cube_add(Block *block, const Row *row, bool has_few_people)
{
    uint64_t order = 0;
    if (cube.order != NOT_FOUND && !whole_parse(row_field(row, cube.order), &order)) {
        reject_row(block, row, cube.order, "is not a whole number");
        return;
    }
    block->scratch.n = 0;
    put_key(&block->scratch, row, &cube.key);
    Str key = buf_str(&block->scratch);
    if (table_add(&cube.by_key, hash_str(key), cube.entries.n, key, STR(""))) {
        reject_row(block, row, cube.key.item[0], "repeats the key of an earlier row");
        return;
    }
    *ARRAY_PUSH(&cube.entries) =
        (Entry){keep_row(row), arena_copy(&cube.text, key), order, has_few_people, NULL};
}

static Status first_status(const Entry *entry, uint64_t value)
{
    if (value == 0)
        return COUNT_SHOWN;
    return value <= cube.most || entry->has_few_people ? COUNT_HIDDEN : COUNT_OPEN;
}

static int by_key(const void *left, const void *right)
{
    return str_compare((*(Entry *const *)left)->key, (*(Entry *const *)right)->key);
}

/* NULL is no figure, and counts as 0. */
static void lay_out_counts(void)
{
    ARRAY_EACH (entry, &cube.entries)
        *ARRAY_PUSH(&cube.sorted) = entry;
    qsort(cube.sorted.item, cube.sorted.n, sizeof(Entry *), by_key);
    Count *count = ARRAY_ROOM(&cube.counts, cube.entries.n * cube.counted.n);
    cube.counts.n = cube.entries.n * cube.counted.n;
    ARRAY_EACH (entry, &cube.sorted) {
        (*entry)->counts = count;
        for (size_t i = 0; i < cube.counted.n; i++) {
            uint64_t value;
            if (!whole_parse(row_field(&(*entry)->row, cube.counted.item[i]), &value))
                value = 0;
            *count++ = (Count){value, (*entry)->order, first_status(*entry, value), 0};
        }
    }
}

static void add_part(Sum *sum, Count *part)
{
    if (part->value)
        *ARRAY_PUSH(&sum->parts) = part;
}

static void keep_if_it_nearly_holds(Sum sum)
{
    if (sum_nearly_holds(&sum, cube.most))
        *ARRAY_PUSH(&cube.sums) = sum;
    else
        ARRAY_FREE(&sum.parts);
}

static void add_row_sums(const Columns *places)
{
    ARRAY_EACH (entry, &cube.sorted) {
        Sum sum = {.total = (*entry)->counts + places->item[0]};
        for (size_t i = 1; i < places->n; i++)
            add_part(&sum, (*entry)->counts + places->item[i]);
        keep_if_it_nearly_holds(sum);
    }
}

/* The rows with one total and the same `by` columns make a sum for each count. */
static void add_rollup(const Rollup *rollup)
{
    Table groups = {0}; /* the order of each is the place of its first sum */
    SumList sums = {0};
    Buf key = {0};
    ARRAY_EACH (entry, &cube.sorted) {
        key.n = 0;
        put_key(&key, &(*entry)->row, &rollup->total);
        const Record *found = table_find(&cube.by_key, hash_str(buf_str(&key)), buf_str(&key));
        const Entry *total = found ? &cube.entries.item[found->order] : NULL;
        if (!total || total == *entry)
            continue;
        put_key(&key, &(*entry)->row, &rollup->by);
        const Record *group =
            table_add(&groups, hash_str(buf_str(&key)), sums.n, buf_str(&key), STR(""));
        size_t first = group ? group->order : sums.n;
        for (size_t i = 0; i < cube.counted.n; i++) {
            if (!group)
                *ARRAY_PUSH(&sums) = (Sum){.total = total->counts + i};
            add_part(&sums.item[first + i], (*entry)->counts + i);
        }
    }
    ARRAY_EACH (sum, &sums)
        keep_if_it_nearly_holds(*sum);
    ARRAY_FREE(&sums);
    table_free(&groups);
    buf_free(&key);
}

void cube_settle(void (*take)(const Row *row, const bool *hidden, void *context), void *context)
{
    if (!cube.entries.n)
        return;
    lay_out_counts();
    ARRAY_EACH (rollup, &cube.rollups)
        add_rollup(rollup);
    ARRAY_EACH (places, &cube.row_sums)
        add_row_sums(places);
    protect_sums(&cube.counts, &cube.sums, cube.most);

    static bool hidden[MAX_COLUMNS];
    ARRAY_EACH (entry, &cube.entries) {
        for (size_t i = 0; i < cube.counted.n; i++)
            hidden[cube.counted.item[i]] = entry->counts[i].status == COUNT_HIDDEN;
        take(&entry->row, hidden, context);
    }
}
