#include "groups/sorter.h"

static struct {
    Names by;
    SortPlan plan;
} job = {.plan.wanted = ALL_ROWS};

static Command command = {
    .name = "tsv-sort",
    .synopsis = "--by COL[:num][:desc],... [OPTION...] [FILE...]",
    .about = "Sorts rows. Those that tie keep their order.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"by", "COL[:num][:desc],...", "sort by these: as text or numbers, up or down", take_list,
     &job.by, 0},
    {"limit", "N", "write only the first N rows", take_count, &job.plan.wanted, 0},
    {0},
};

static void take_rows(Block *block, void *sorter)
{
    for (Row row; next_row(block, &row);) {
        Str text = row_text(&row);
        char *line = sorter_push(sorter, block, &row, text.n + 1);
        if (line)
            *(char *)mempcpy(line, text.s, text.n) = '\n';
    }
}

static void write_rows(Block *block, Merge *records, void *context)
{
    (void)context;
    size_t place = 0;
    for (const Record *record; (record = merge_next(records)); block_drain(block)) {
        if (++place > job.plan.wanted) {
            block->filtered++;
            continue;
        }
        buf_put(&block->out->text, record_value(record));
        block->out->count++;
    }
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    if (job.by.n == 0)
        die_usage("--by is needed; see --help");
    Reader *reader = command_input(&command);
    ordering_add(&job.plan.ordering, reader, &job.by);
    /* With --limit, one thread must count all the rows, so they are kept together as one group. */
    job.plan.whole_groups = job.plan.wanted != ALL_ROWS;
    command_output(&command, "-", &reader->columns);

    Sorter *sorter = sorter_new(&command, &job.plan);
    loop_rows(&command, reader, &(Loop){.work = take_rows, .context = sorter});
    sorter_reduce(sorter, write_rows, NULL);
    command_finish(&command);
}
