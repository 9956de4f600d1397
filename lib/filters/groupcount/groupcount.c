#include <stdlib.h>

#include "key.h"
#include "rank.h"
#include "result.h"
#include "steps/step.h"

/* Values that a thread has lately sent for a set. Its later rows need not send them again. */
typedef struct {
    APART Table values;
    Buf key;
} Sent;

typedef struct {
    Names by, each;
    Aggregates aggregates;
    bool keys_only, rank;

    Command *command;
    size_t *by_columns, *each_columns;
    Names columns; /* of the output */
    Shuffle *groups, *ranking;
    Gatherer *gatherers; /* one for each thread */
    Sent *sent;          /* likewise */
} Groupcount;

static void take_aggregate(const Option *option, const char *argument)
{
    aggregates_add(option->target, option, argument);
}

static void take_condition(const Option *option, const char *argument)
{
    aggregates_limit(option->target, argument);
}

static void parse(Step *step, int argc, char **argv)
{
    Groupcount *job = step->job;
    Aggregates *all = &job->aggregates;
    all->scale.places = 2;
    const Option options[] = {
        {"by", "COLS", "group by these columns", take_list, &job->by, 0},
        {"each", "COLS", "and by each of these in turn, as indicator and value", take_list,
         &job->each, 0},
        {"count", "NAME", "count the rows (the default, as count)", take_aggregate, all,
         COUNT_ROWS},
        {"sum", "[NAME=]COL", "add decimals, exactly", take_aggregate, all, SUM},
        {"mean", "[NAME=]COL", "average decimals", take_aggregate, all, MEAN},
        {"median", "[NAME=]COL", "the middle decimal", take_aggregate, all, MEDIAN},
        {"quantile", "[NAME=]COL:P", "the decimal at P, from 0 to 1, interpolated", take_aggregate,
         all, QUANTILE},
        {"stddev", "[NAME=]COL", "the standard deviation of a sample", take_aggregate, all, STDDEV},
        {"stddev-pop", "[NAME=]COL", "that of a population", take_aggregate, all, STDDEV_POP},
        {"variance", "[NAME=]COL", "the variance of a sample", take_aggregate, all, VARIANCE},
        {"variance-pop", "[NAME=]COL", "that of a population", take_aggregate, all, VARIANCE_POP},
        {"covariance", "[NAME=]COL,COL", "the covariance of a sample", take_aggregate, all,
         COVARIANCE},
        {"covariance-pop", "[NAME=]COL,COL", "that of a population", take_aggregate, all,
         COVARIANCE_POP},
        {"correlation", "[NAME=]COL,COL", "Pearson's correlation, from -1 to 1", take_aggregate,
         all, CORRELATION},
        {"min", "[NAME=]COL", "the smallest decimal", take_aggregate, all, MIN},
        {"max", "[NAME=]COL", "the largest decimal", take_aggregate, all, MAX},
        {"least", "[NAME=]COL[:json]", "the first text, bytewise", take_aggregate, all, LEAST},
        {"greatest", "[NAME=]COL[:json]", "the last text, bytewise", take_aggregate, all, GREATEST},
        {"distinct", "[NAME=]COLS", "count different values", take_aggregate, all, DISTINCT},
        {"sum-distinct", "[NAME=]COL", "add different decimals", take_aggregate, all, SUM_DISTINCT},
        {"mean-distinct", "[NAME=]COL", "average them", take_aggregate, all, MEAN_DISTINCT},
        {"first", "[NAME=]COL", "the first value in the input", take_aggregate, all, FIRST},
        {"last", "[NAME=]COL", "the last value in the input", take_aggregate, all, LAST},
        {"only", "[NAME=]COL", "the value of the group's one row", take_aggregate, all, ONLY},
        {"collect-list", "[NAME=]COL[:json]", "the values, as an array", take_aggregate, all,
         COLLECT_LIST},
        {"collect-set", "[NAME=]COL[:json]", "the same, without repeats", take_aggregate, all,
         COLLECT_SET},
        {"if", "EXPR", "the aggregate before this takes only rows that pass", take_condition, all,
         0},
        {"scale", "N|auto", "the decimals of a result that is rounded (2)", take_scale, &all->scale,
         0},
        {"keys-only", NULL, "write the groups and no aggregate", take_flag, &job->keys_only, 0},
        {"rank", NULL, "order by the first aggregate, and add its rank", take_flag, &job->rank, 0},
        {"lenient", NULL, LENIENT_HELP, take_flag, &all->lenient, 0},
        {0},
    };
    command_parse(job->command = &step->command, options, argc, argv);
    if (job->keys_only && (all->each.n || job->rank || job->by.n + job->each.n == 0))
        die_usage("--keys-only needs --by or --each, and takes no aggregate and no --rank");
    if (names_repeat(&job->each))
        die_usage("--each names %s twice", names_repeat(&job->each));
    if (!job->keys_only && all->each.n == 0)
        aggregates_add(all, &(Option){.tag = COUNT_ROWS}, "count");
    step->holds = true;
}

/* Writes how the keys of an aggregate's extras begin, and returns the end of that. */
static char *store_front(char *to, Str key, uint32_t aggregate)
{
    char *mark = copy_with_slack(to, key);
    *mark = 1;
    return store_be32(mark + 1, aggregate);
}

/* Equal values give equal bytes, where that matters. */
static Str extra_field(const Aggregate *aggregate, Batch *batch, const Terms *terms, size_t row)
{
    if (aggregate->function == DISTINCT)
        return batch_key(batch, aggregate->columns, aggregate->together.n, row);
    if (aggregate->function == COLLECT_SET)
        return batch_key(batch, &aggregate->column, 1, row);
    if (!takes_each_once(aggregate->function))
        return batch_field(batch, aggregate->column, row);
    Decimal number = decimal_trim(terms->numbers[row]);
    return batch_spell(batch, &number);
}

static bool was_sent(Sent *sent, Str key, uint32_t aggregate, Str field)
{
    enum { MOST_BYTES = 256 << 10 };
    if (sent->values.records.n > MOST_BYTES)
        table_clear(&sent->values);
    sent->key.n = 0;
    copy_with_slack(store_front(buf_push(&sent->key, key.n + EXTRA_MARK + field.n), key, aggregate),
                    field);
    Str whole = buf_str(&sent->key);
    return table_add(&sent->values, hash_str(whole), 0, whole, STR("")) != NULL;
}

static void put_extras(const Groupcount *job, Batch *batch, uint32_t index, const Terms *terms,
                       const Str *keys)
{
    const Aggregate *aggregate = &job->aggregates.each.item[index];
    Function function = aggregate->function;
    size_t worker = batch->block->worker, sequence_size = function >= FIRST ? sizeof(uint64_t) : 0;
    for (size_t i = 0; i < terms->n; i++) {
        size_t row = terms->rows[i], length = keys[row].n + EXTRA_MARK;
        if (is_quantile(function)) {
            store_front(gatherer_push(&job->gatherers[worker], length, &terms->numbers[row]),
                        keys[row], index);
            continue;
        }
        Str field = extra_field(aggregate, batch, terms, row);
        if ((is_extreme(function) && field.n <= LONGEST_EXTREME) ||
            (function == COLLECT_SET && was_sent(&job->sent[worker], keys[row], index, field)))
            continue;
        Record *record = shuffle_push(job->groups, worker, 0, length + sequence_size + field.n, 0);
        char *to = store_front(record->bytes, keys[row], index);
        copy_with_slack(sequence_size ? store_be64(to, batch_sequence(batch, row)) : to, field);
    }
}

/* Adds the rows to the groups that these columns make. */
static void group_by(const Groupcount *job, Batch *batch, const Terms *terms, const Vector *columns,
                     size_t width)
{
    const Aggregates *all = &job->aggregates;
    uint32_t rows[BATCH_ROWS];
    Str keys[BATCH_ROWS];
    char *states[BATCH_ROWS];
    size_t n = batch_list(batch, rows);
    keys_make(batch, columns, width, rows, n, keys);
    /* A gatherer sends the group of each number that it is given. */
    bool needs_states = !all->only_quantiles || terms->n < n;
    if (needs_states)
        shuffle_find(job->groups, batch->block->worker, keys, n, all->state_size, states);
    for (size_t i = 0; needs_states && i < n; i++)
        ++*(uint64_t *)(void *)states[i];
    for (size_t i = n; i-- && rows[i] != i;) { /* from here on, they go by row */
        keys[rows[i]] = keys[i];
        states[rows[i]] = needs_states ? states[i] : NULL;
    }
    for (size_t i = 0; i < all->each.n; i++)
        take_terms(&all->each.item[i], batch, &terms[i], states);
    for (uint32_t i = 0; i < all->each.n; i++)
        if (all->each.item[i].function >= MEDIAN && all->each.item[i].source == i)
            put_extras(job, batch, i, &terms[i], keys);
}

static void take(Batch *batch, void *context)
{
    const Groupcount *job = context;
    const Terms *terms = read_terms(&job->aggregates, batch);
    size_t by = job->by.n;
    Vector *columns = arena_take(batch->arena, (by + 2) * sizeof *columns);
    for (size_t i = 0; i < by; i++)
        columns[i] = batch->columns[job->by_columns[i]];
    if (job->each.n == 0)
        group_by(job, batch, terms, columns, by);
    for (size_t i = 0; i < job->each.n; i++) {
        columns[by] = vector_of_field(batch->arena, str(job->each.name[i]), batch->n);
        columns[by + 1] = batch->columns[job->each_columns[i]];
        group_by(job, batch, terms, columns, by + 2);
    }
}

/* For the numbers of quantiles: first while they are gathered, then while they are read. */
static size_t sample_memory(const Groupcount *job)
{
    return job->aggregates.samples ? job->command->memory / 3 * 2 : 0;
}

static void finish_gathering(Block *block, void *context)
{
    const Groupcount *job = context;
    gatherer_finish(&job->gatherers[block->index]);
}

static void write_groups(Block *block, Merge *records, void *context)
{
    const Groupcount *job = context;
    const Aggregates *all = &job->aggregates;
    Extras *extras = extras_new(all, sample_memory(job) / job->command->threads);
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
        if (job->rank) {
            Str results = str_after(buf_str(&out->text), first), field;
            str_cut(&results, '\t', &field);
            rank_put(job->ranking, block, sequence++, buf_str(&out->text),
                     all->each.item[0].function, field);
            out->text.n = 0;
        } else {
            end_row(out);
        }
    }
    extras_free(all, extras);
    free(state);
}

static void find_columns(Groupcount *job, Reader *reader)
{
    job->by_columns = reader_columns(reader, &job->by);
    job->each_columns = reader_columns(reader, &job->each);
    for (size_t i = 0; i < job->by.n; i++)
        names_add(&job->columns, str(job->by.name[i]));
    if (job->each.n)
        names_split(&job->columns, "indicator,value", ',');
    aggregates_bind(&job->aggregates, reader);
    for (size_t i = 0; i < job->aggregates.each.n; i++)
        names_add(&job->columns, str(job->aggregates.each.item[i].name));
    if (job->rank)
        names_add(&job->columns, STR("rank"));
}

static void share_memory(Groupcount *job)
{
    size_t memory = (job->command->memory - sample_memory(job)) / (job->rank ? 2 : 1);
    job->groups =
        shuffle_new(job->command, SHUFFLE_BY_KEY, memory, state_combine, &job->aggregates);
    job->ranking = job->rank ? shuffle_new(job->command, SHUFFLE_SERIAL, memory, NULL, NULL) : NULL;
    job->sent = allocate_apart(job->command->threads, sizeof(Sent));
    job->gatherers = allocate_apart(job->command->threads, sizeof(Gatherer));
    for (size_t i = 0; i < job->command->threads; i++)
        job->gatherers[i] = (Gatherer){.shuffle = job->groups,
                                       .worker = i,
                                       .memory = sample_memory(job) / job->command->threads,
                                       .state_size = job->aggregates.state_size};
}

static void open(Step *step)
{
    Groupcount *job = step->job;
    aggregates_compile(&job->aggregates, step->command.threads);
    find_columns(job, step_input(step));
    share_memory(job);
    if (job->by.n + job->each.n == 0) { /* the one group is there even without rows */
        char *state;
        shuffle_find(job->groups, 0, &(Str){null_field().s, 0}, 1, job->aggregates.state_size,
                     &state);
    }
    step_output(step, &job->columns);
}

static void finish(Step *step)
{
    Groupcount *job = step->job;
    if (job->aggregates.samples)
        loop_pieces(job->command, step->command.threads,
                    &(Loop){.work = finish_gathering, .context = job});
    shuffle_reduce(job->groups, write_groups, job);
    if (job->rank)
        rank_finish(job->ranking);
    aggregates_warn(&job->aggregates, &step->command.tally);
}

const Filter GROUPCOUNT = {
    {.name = "groupcount",
     .synopsis = "[--by COLS] [OPTION...] [FILE...]",
     .about = "Groups rows, in any order, and writes each group's aggregates, sorted by group.",
     .shares = SHARES_ALL},
    sizeof(Groupcount),
    parse,
    open,
    take,
    finish,
};
