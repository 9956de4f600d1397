#include <stdlib.h>

#include "key.h"
#include "rank.h"

static struct {
    Names by, each;
    Aggregates aggregates;
    bool keys_only, rank;

    size_t *by_columns, *each_columns;
    bool has_extras;
    Names columns; /* of the output */
    Shuffle *groups, *ranking;
} job = {.aggregates = {.state_size = sizeof(uint64_t), .scale = 2}};

static Command command = {
    .name = "groupcount",
    .synopsis = "[--by COLS] [OPTION...] [FILE...]",
    .about = "Groups rows, in any order, and writes each group's aggregates, sorted by group.",
    .shares = SHARES_ALL,
};

static void take_aggregate(const Option *option, const char *argument)
{
    aggregates_add(option->target, (Function)option->tag, argument);
}

static const Option options[] = {
    {"by", "COLS", "group by these columns", take_list, &job.by, 0},
    {"each", "COLS", "and by each of these in turn, as indicator and value", take_list, &job.each,
     0},
    {"count", "NAME", "count the rows (the default, as count)", take_aggregate, &job.aggregates,
     COUNT_ROWS},
    {"sum", "[NAME=]COL", "add decimals, exactly", take_aggregate, &job.aggregates, SUM},
    {"mean", "[NAME=]COL", "average decimals", take_aggregate, &job.aggregates, MEAN},
    {"min", "[NAME=]COL", "the smallest decimal", take_aggregate, &job.aggregates, MIN},
    {"max", "[NAME=]COL", "the largest decimal", take_aggregate, &job.aggregates, MAX},
    {"least", "[NAME=]COL", "the first text, bytewise", take_aggregate, &job.aggregates, LEAST},
    {"greatest", "[NAME=]COL", "the last text, bytewise", take_aggregate, &job.aggregates,
     GREATEST},
    {"distinct", "[NAME=]COL", "count different values", take_aggregate, &job.aggregates, DISTINCT},
    {"scale", "N", "the decimals of a mean (2)", take_count, &job.aggregates.scale, 0},
    {"keys-only", NULL, "write the groups and no aggregate", take_flag, &job.keys_only, 0},
    {"rank", NULL, "order by the first aggregate, and add its rank", take_flag, &job.rank, 0},
    {0},
};

enum { EXTRA_MARK = 1 + sizeof(uint32_t) }; /* between a group's key and an extra's field */

static void put_extras(Block *block, const Row *row, const Str *pieces, size_t n)
{
    for (uint32_t i = 0; i < job.aggregates.n; i++) {
        const Aggregate *aggregate = &job.aggregates.each[i];
        Str field = row_field(row, aggregate->column);
        if (!is_extra(aggregate, field))
            continue;
        if (aggregate->function == DISTINCT)
            field = row_key(block, row, &aggregate->column, 1);
        Record *record = shuffle_push(job.groups, block->worker, 0,
                                      key_length(pieces, n) + EXTRA_MARK + field.n, 0);
        char *mark = key_store(record->bytes, pieces, n);
        *mark = 1;
        copy_with_slack(store_be32(mark + 1, i), field);
    }
}

static void group_rows(Block *block, void *context)
{
    (void)context;
    size_t by = job.by.n, n = job.each.n ? by + 2 : by,
           words = job.aggregates.state_size / sizeof(uint64_t);
    uint64_t *state = arena_take(&block->arena, words * sizeof *state);
    Str *pieces = arena_take(&block->arena, (n + job.each.n) * sizeof *pieces),
        *indicators = pieces + n;
    for (size_t i = 0; i < job.each.n; i++)
        indicators[i] = key_piece_of(block, str(job.each.name[i]));

    state[0] = 1;
    for (Row row; next_row(block, &row);) {
        if (words > 1 && !state_of_row(&job.aggregates, block, &row, (char *)state))
            continue;
        for (size_t i = 0; i < by; i++)
            pieces[i] = key_piece(block, &row, job.by_columns[i]);
        for (size_t i = 0; i < GREATER(job.each.n, 1); i++) {
            if (n > by) {
                pieces[by] = indicators[i];
                pieces[by + 1] = key_piece(block, &row, job.each_columns[i]);
            }
            Record *record = shuffle_push(job.groups, block->worker, 0, key_length(pieces, n),
                                          words * sizeof *state);
            for (size_t k = 0; k < words; k++) /* as they were stored; see shuffle_push */
                memcpy(record->bytes + k * sizeof *state, &state[k], sizeof *state);
            key_store(record->bytes + words * sizeof *state, pieces, n);
            if (job.has_extras)
                put_extras(block, &row, pieces, n);
        }
    }
}

static void write_groups(Block *block, Merge *records, void *context)
{
    (void)context;
    const Aggregates *all = &job.aggregates;
    Extras *extras = allocate(all->n, sizeof *extras);
    char *state = allocate(all->state_size, 1);
    Rows *out = block->out;
    uint64_t sequence = (uint64_t)block->index << 40;
    for (const Record *record = merge_next(records); record; block_drain(block)) {
        size_t length = record->key_length;
        key_write(out, record_key(record));
        memcpy(state, record->bytes, all->state_size);
        while ((record = merge_next(records)) && record->value_length == 0) {
            Str extra = str_after(record_key(record), length);
            uint32_t i = load_be32(extra.s + 1);
            extras_add(&all->each[i], &extras[i], str_after(extra, EXTRA_MARK));
        }
        size_t first = out->text.n;
        for (size_t i = 0; i < all->n; i++)
            put_result(out, all, &all->each[i], state, &extras[i]);
        if (job.rank) {
            Str results = str_after(buf_str(&out->text), first), field;
            str_cut(&results, '\t', &field);
            rank_put(job.ranking, block, sequence++, buf_str(&out->text), all->each[0].function,
                     field);
            out->text.n = 0;
        } else {
            end_row(out);
        }
    }
    for (size_t i = 0; i < all->n; i++)
        buf_free(&extras[i].best);
    free(extras);
    free(state);
}

static void check_options(void)
{
    if (job.keys_only && (job.aggregates.n || job.rank || job.by.n + job.each.n == 0))
        die_usage("--keys-only needs --by or --each, and takes no aggregate and no --rank");
    if (job.aggregates.scale > DECIMAL_DIGITS)
        die_usage("--scale takes a number up to %d", DECIMAL_DIGITS);
    if (names_repeat(&job.each))
        die_usage("--each names %s twice", names_repeat(&job.each));
    if (!job.keys_only && job.aggregates.n == 0)
        aggregates_add(&job.aggregates, COUNT_ROWS, "count");
}

static void find_columns(Reader *reader)
{
    job.by_columns = reader_columns(reader, &job.by);
    job.each_columns = reader_columns(reader, &job.each);
    for (size_t i = 0; i < job.by.n; i++)
        names_add(&job.columns, str(job.by.name[i]));
    if (job.each.n)
        names_split(&job.columns, "indicator,value", ',');
    for (size_t i = 0; i < job.aggregates.n; i++) {
        Aggregate *aggregate = &job.aggregates.each[i];
        if (aggregate->function != COUNT_ROWS)
            aggregate->column = reader_column(reader, aggregate->column_name);
        job.has_extras |= aggregate->function >= MIN;
        names_add(&job.columns, str(aggregate->name));
    }
    if (job.rank)
        names_add(&job.columns, STR("rank"));
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    check_options();
    Reader *reader = command_input(&command);
    find_columns(reader);
    command_output(&command, "-", &job.columns);

    size_t memory = command.memory / (job.rank ? 2 : 1), size = job.aggregates.state_size;
    job.groups = shuffle_new(&command, SHUFFLE_BY_KEY, memory, state_combine, &job.aggregates);
    job.ranking = job.rank ? shuffle_new(&command, SHUFFLE_SERIAL, memory, NULL, NULL) : NULL;
    if (job.by.n + job.each.n == 0) { /* the one group is there even without rows */
        char *nothing = allocate(size, 1);
        shuffle_put(job.groups, 0, 0, STR(""), (Str){nothing, size});
        free(nothing);
    }
    loop_rows(&command, reader, &(Loop){.work = group_rows});
    shuffle_reduce(job.groups, write_groups, NULL);
    if (job.rank)
        rank_finish(job.ranking);
    command_finish(&command);
}
