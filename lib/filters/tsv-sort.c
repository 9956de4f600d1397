#include "groups/sorter.h"
#include "steps/step.h"

typedef struct {
    Names by;
    SortPlan plan;
    Sorter *sorter;
} Sort;

static void parse(Step *step, int argc, char **argv)
{
    Sort *job = step->job;
    job->plan.wanted = ALL_ROWS;
    const Option options[] = {
        {"by", "COL[:num][:desc],...", "sort by these: as text or numbers, up or down", take_list,
         &job->by, 0},
        {"limit", "N", "write only the first N rows", take_count, &job->plan.wanted, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    if (job->by.n == 0 && job->plan.wanted == ALL_ROWS)
        die_usage("--by is needed; see --help");
    step->holds = true;
}

static void open(Step *step)
{
    Sort *job = step->job;
    Reader *reader = step_input(step);
    ordering_add(&job->plan.ordering, reader, &job->by);
    /* With --limit, one thread must count all the rows, so they are kept together as one group. */
    job->plan.whole_groups = job->plan.wanted != ALL_ROWS;
    job->sorter = sorter_new(&step->command, &job->plan);
    step_output(step, &reader->columns);
    step_passes(step, reader->columns.n);
}

static void take(Batch *batch, void *context)
{
    const Sort *job = context;
    for (size_t row = 0; row < batch->n; row++) {
        Str text = batch_text(batch, row);
        char *line = sorter_push(job->sorter, batch, row, text.n + 1);
        if (line)
            *(char *)mempcpy(line, text.s, text.n) = '\n';
    }
}

static void write_rows(Block *block, Merge *records, void *context)
{
    const Sort *job = context;
    size_t place = 0;
    for (const Record *record; (record = merge_next(records)); block_drain(block)) {
        if (++place > job->plan.wanted) {
            block->filtered++;
            continue;
        }
        buf_put(&block->out->text, record_value(record));
        block->out->count++;
    }
}

static void finish(Step *step)
{
    Sort *job = step->job;
    sorter_reduce(job->sorter, write_rows, job);
}

const Filter TSV_SORT = {
    {.name = "tsv-sort",
     .synopsis = "--by COL[:num][:desc],... [OPTION...] [FILE...]",
     .about = "Sorts rows. Those that tie keep their order.",
     .shares = SHARES_ALL},
    sizeof(Sort),
    parse,
    open,
    take,
    finish,
};
