#include "access.h"
#include "steps/step.h"

/* In the order of AccessPart. The last part, vhost, is written only if asked for. */
#define COLUMNS \
    "client,ident,user,time,zone,request,method,path,protocol,status,bytes,referer,user_agent"

typedef struct {
    Names columns;
    AccessPart *parts; /* of each column */
} Logflat;

static void take(Batch *batch, void *context)
{
    Block *block = batch->block;
    const Logflat *job = context;
    Rows *out = &block->out[0];
    for (Row row; batch_next_row(batch, &row);) {
        Access access;
        const char *fault = access_parse(row_text(&row), row.plain, &access);
        if (fault) {
            reject_line(block, row.line, NULL, fault, row_text(&row));
            continue;
        }
        for (size_t i = 0; i < job->columns.n; i++) {
            access_put(&out->text, &access, job->parts[i], &block->scratch);
            end_field(out);
        }
        end_row(out);
        made_of(block, row.line);
    }
}

static void choose_parts(Logflat *job)
{
    Names all = {0};
    names_split(&all, COLUMNS ",vhost", ',');
    if (job->columns.n == 0)
        names_split(&job->columns, COLUMNS, ',');
    job->parts = allocate(job->columns.n, sizeof *job->parts);
    for (size_t i = 0; i < job->columns.n; i++) {
        size_t part = names_find(&all, str(job->columns.name[i]));
        if (part == NOT_FOUND)
            die_usage("no column %s; there are: %s", job->columns.name[i], names_join(&all, ", "));
        job->parts[i] = (AccessPart)part;
    }
    names_free(&all);
}

static void parse(Step *step, int argc, char **argv)
{
    Logflat *job = step->job;
    const Option options[] = {
        {"take", "COLS", "write only these columns, in this order", take_list, &job->columns, 0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    choose_parts(job);
}

static void open(Step *step)
{
    const Logflat *job = step->job;
    reader_use_all(step_input(step));
    step_output(step, &job->columns);
}

const Filter LOGFLAT = {
    {.name = "logflat",
     .synopsis = "[--take COLS] [OPTION...] [FILE...]",
     .about = "Turns access logs in the Common or Combined Log Format into columns.",
     .shares = SHARES_THREADS | SHARES_INPUT | SHARES_OUTPUT,
     .dialect.format = FORMAT_LINES},
    sizeof(Logflat),
    parse,
    open,
    .take = take,
};
