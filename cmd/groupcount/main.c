#include <stdlib.h>

#include "key.h"
#include "rank.h"

static struct {
    Names by, each;
    Aggregates aggregates;
    bool keys_only, rank;

    size_t *by_columns, *each_columns;
    Names columns; /* of the output */
    Shuffle *groups, *ranking;
    Gatherer *gatherers; /* one for each thread */
} job = {.aggregates = {.scale = 2}};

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

static void take_condition(const Option *option, const char *argument)
{
    aggregates_limit(option->target, argument);
}

static const Option options[] = {
    {"by", "COLS", "group by these columns", take_list, &job.by, 0},
    {"each", "COLS", "and by each of these in turn, as indicator and value", take_list, &job.each,
     0},
    {"count", "NAME", "count the rows (the default, as count)", take_aggregate, &job.aggregates,
     COUNT_ROWS},
    {"sum", "[NAME=]COL", "add decimals, exactly", take_aggregate, &job.aggregates, SUM},
    {"mean", "[NAME=]COL", "average decimals", take_aggregate, &job.aggregates, MEAN},
    {"median", "[NAME=]COL", "the middle decimal", take_aggregate, &job.aggregates, MEDIAN},
    {"quantile", "[NAME=]COL:P", "the decimal at P, from 0 to 1, interpolated", take_aggregate,
     &job.aggregates, QUANTILE},
    {"stddev", "[NAME=]COL", "the standard deviation of a sample", take_aggregate, &job.aggregates,
     STDDEV},
    {"correlation", "[NAME=]COL,COL", "Pearson's correlation, from -1 to 1", take_aggregate,
     &job.aggregates, CORRELATION},
    {"min", "[NAME=]COL", "the smallest decimal", take_aggregate, &job.aggregates, MIN},
    {"max", "[NAME=]COL", "the largest decimal", take_aggregate, &job.aggregates, MAX},
    {"least", "[NAME=]COL", "the first text, bytewise", take_aggregate, &job.aggregates, LEAST},
    {"greatest", "[NAME=]COL", "the last text, bytewise", take_aggregate, &job.aggregates,
     GREATEST},
    {"distinct", "[NAME=]COL", "count different values", take_aggregate, &job.aggregates, DISTINCT},
    {"if", "EXPR", "the aggregate before this takes only rows that pass", take_condition,
     &job.aggregates, 0},
    {"scale", "N", "the decimals of a result that is rounded (2)", take_count,
     &job.aggregates.scale, 0},
    {"keys-only", NULL, "write the groups and no aggregate", take_flag, &job.keys_only, 0},
    {"rank", NULL, "order by the first aggregate, and add its rank", take_flag, &job.rank, 0},
    {0},
};

/* Writes how the keys of an aggregate's extras begin, and returns the end of that. */
static char *store_front(char *to, const Str *pieces, size_t n, uint32_t aggregate)
{
    char *mark = key_store(to, pieces, n);
    *mark = 1;
    return store_be32(mark + 1, aggregate);
}

static void put_extras(Block *block, const Row *row, const Term *terms, const Str *pieces, size_t n)
{
    for (uint32_t i = 0; i < job.aggregates.each.n; i++) {
        const Aggregate *aggregate = &job.aggregates.each.item[i];
        if (aggregate->source != i || !is_extra(aggregate, &terms[i]))
            continue;
        size_t length = key_length(pieces, n) + EXTRA_MARK;
        if (is_quantile(aggregate->function)) {
            char *front = gatherer_push(&job.gatherers[block->worker], length, &terms[i].number);
            store_front(front, pieces, n, i);
            continue;
        }
        Str field = aggregate->function == DISTINCT ? row_key(block, row, &aggregate->column, 1)
                                                    : terms[i].field;
        Record *record = shuffle_push(job.groups, block->worker, 0, length + field.n, 0);
        copy_with_slack(store_front(record->bytes, pieces, n, i), field);
    }
}

static void put_state(Block *block, const Term *terms, const Str *pieces, size_t n)
{
    size_t size = job.aggregates.state_size;
    Record *record = shuffle_push(job.groups, block->worker, 0, key_length(pieces, n), size);
    state_start(&job.aggregates, terms, record->bytes);
    key_store(record->bytes + size, pieces, n);
}

static void group_rows(Block *block, void *context)
{
    (void)context;
    size_t by = job.by.n, n = job.each.n ? by + 2 : by;
    Str *pieces = arena_take(&block->arena, (n + job.each.n) * sizeof *pieces);
    Str *indicators = pieces + n;
    for (size_t i = 0; i < job.each.n; i++)
        indicators[i] = key_piece_of(block, str(job.each.name[i]));

    Term *terms = arena_take(&block->arena, job.aggregates.each.n * sizeof *terms);
    for (Row row; next_row(block, &row);) {
        if (!read_terms(&job.aggregates, block, &row, terms))
            continue;
        for (size_t i = 0; i < by; i++)
            pieces[i] = key_piece(block, &row, job.by_columns[i]);
        for (size_t i = 0; i < GREATER(job.each.n, 1); i++) {
            if (n > by) {
                pieces[by] = indicators[i];
                pieces[by + 1] = key_piece(block, &row, job.each_columns[i]);
            }
            /* A gatherer sends the group of each number that it is given. */
            if (!job.aggregates.only_quantiles || !terms[0].counts)
                put_state(block, terms, pieces, n);
            if (job.aggregates.has_extras)
                put_extras(block, &row, terms, pieces, n);
        }
    }
}

/* For the numbers of quantiles: first while they are gathered, then while they are read. */
static size_t sample_memory(void)
{
    return job.aggregates.samples ? command.memory / 3 * 2 : 0;
}

static void finish_gathering(Block *block, void *context)
{
    (void)context;
    gatherer_finish(&job.gatherers[block->index]);
}

static void write_groups(Block *block, Merge *records, void *context)
{
    (void)context;
    const Aggregates *all = &job.aggregates;
    Extras *extras = extras_new(all, sample_memory() / command.threads);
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
            extras_add(&all->each.item[i], &extras[i], str_after(extra, EXTRA_MARK));
        }
        size_t first = out->text.n;
        put_results(out, all, state, extras);
        if (job.rank) {
            Str results = str_after(buf_str(&out->text), first), field;
            str_cut(&results, '\t', &field);
            rank_put(job.ranking, block, sequence++, buf_str(&out->text),
                     all->each.item[0].function, field);
            out->text.n = 0;
        } else {
            end_row(out);
        }
    }
    extras_free(all, extras);
    free(state);
}

static void check_options(void)
{
    if (job.keys_only && (job.aggregates.each.n || job.rank || job.by.n + job.each.n == 0))
        die_usage("--keys-only needs --by or --each, and takes no aggregate and no --rank");
    if (job.aggregates.scale > DECIMAL_DIGITS)
        die_usage("--scale takes a number up to %d", DECIMAL_DIGITS);
    if (names_repeat(&job.each))
        die_usage("--each names %s twice", names_repeat(&job.each));
    if (!job.keys_only && job.aggregates.each.n == 0)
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
    aggregates_bind(&job.aggregates, reader);
    for (size_t i = 0; i < job.aggregates.each.n; i++)
        names_add(&job.columns, str(job.aggregates.each.item[i].name));
    if (job.rank)
        names_add(&job.columns, STR("rank"));
}

static void share_memory(void)
{
    size_t memory = (command.memory - sample_memory()) / (job.rank ? 2 : 1);
    job.groups = shuffle_new(&command, SHUFFLE_BY_KEY, memory, state_combine, &job.aggregates);
    job.ranking = job.rank ? shuffle_new(&command, SHUFFLE_SERIAL, memory, NULL, NULL) : NULL;
    job.gatherers = allocate_apart(command.threads, sizeof(Gatherer));
    for (size_t i = 0; i < command.threads; i++)
        job.gatherers[i] = (Gatherer){.shuffle = job.groups,
                                      .worker = i,
                                      .memory = sample_memory() / command.threads,
                                      .state_size = job.aggregates.state_size};
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    check_options();
    aggregates_compile(&job.aggregates, command.threads);
    Reader *reader = command_input(&command);
    find_columns(reader);
    command_output(&command, "-", &job.columns);

    share_memory();
    if (job.by.n + job.each.n == 0) { /* the one group is there even without rows */
        size_t size = job.aggregates.state_size;
        char *nothing = allocate(size, 1);
        shuffle_put(job.groups, 0, 0, STR(""), (Str){nothing, size});
        free(nothing);
    }
    loop_rows(&command, reader, &(Loop){.work = group_rows});
    if (job.aggregates.samples)
        loop_pieces(&command, command.threads, &(Loop){.work = finish_gathering});
    shuffle_reduce(job.groups, write_groups, NULL);
    if (job.rank)
        rank_finish(job.ranking);
    command_finish(&command);
}
