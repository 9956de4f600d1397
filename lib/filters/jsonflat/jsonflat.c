#include <stdlib.h>

#include "groups/table.h"
#include "leaves.h"
#include "rows/folders.h"
#include "system/file.h"

typedef struct {
    Request request;
    const char *map, *route, *into;
    Names values;

    Plan *plans; /* one for each output */
    size_t route_column;
    Table outputs; /* the index of each value's */
    Flattener *flatteners;
    Leaves *leaves; /* if no paths are given */
} Jsonflat;

/* As take_list, but a comma inside a quoted key separates nothing. */
static void take_paths(const Option *option, const char *argument)
{
    bool quoted = false;
    for (const char *p = argument;; p++) {
        if (*p == '"') {
            quoted = !quoted && p > argument && p[-1] == '.';
        } else if (*p == '\\' && quoted && p[1]) {
            p++;
        } else if (!*p || (*p == ',' && !quoted)) {
            names_add(option->target, (Str){argument, (size_t)(p - argument)});
            if (!*p)
                return;
            argument = p + 1;
        }
    }
}

static size_t find_output(const Jsonflat *job, Block *block, const Row *row)
{
    Str value = row_key(block, row, &job->route_column, 1);
    Record *record = table_find(&job->outputs, hash_str(value), value);
    return record ? *RECORD_VALUE(size_t, record) : NOT_FOUND;
}

static void take(Batch *batch, void *context)
{
    const Jsonflat *job = context;
    if (job->leaves) {
        leaves_take(job->leaves, batch);
        return;
    }
    Block *block = batch->block;
    Flattener *flattener = &job->flatteners[block->worker];
    flattener->block = block;
    while (batch_next_row(batch, &flattener->row)) {
        size_t output = job->route ? find_output(job, block, &flattener->row) : 0;
        if (output == NOT_FOUND) {
            block->filtered++;
        } else {
            flattener->plan = &job->plans[output];
            flatten(flattener, &block->out[output]);
            made_of(block, flattener->row.line);
        }
    }
}

/* No file is replaced before all the maps have been found good. */
static void open_routes(Jsonflat *job, Command *command)
{
    Buf field = {0};
    Names paths = {0};
    job->route_column = reader_column(command->reader, job->route);
    for (size_t i = 0; i < job->values.n; i++, field.n = 0) {
        put_escaped(&field, str(job->values.name[i]));
        Str value = buf_str(&field);
        if (table_add(&job->outputs, hash_str(value), 0, value, BYTES(i)))
            die_usage("--values names %s twice", job->values.name[i]);
        char *map = job->map && strstr(job->map, "{}") ? path_for(job->map, value) : NULL;
        char *path = path_for(job->into, value);
        plan_make(&job->plans[i], &job->request, command->reader, map ? map : job->map);
        names_add(&paths, str(path));
        free(map);
        free(path);
    }
    for (size_t i = 0; i < paths.n; i++) {
        make_parents(paths.name[i]);
        command_output(command, paths.name[i], &job->plans[i].columns);
    }
    names_free(&paths);
    buf_free(&field);
}

static void check_options(const Jsonflat *job, const Command *command)
{
    if (!job->request.field && command->dialect.columns.n)
        die_usage("the input has columns: say with --field which holds the JSON");
    if ((job->route || job->into || job->values.n) &&
        !(job->route && job->into && job->values.n && job->request.field))
        die_usage("--route, --values and --into go together, and with --field");
    if (job->route && !job->map && !job->request.takes.n)
        die_usage("--route needs --map or --take");
}

static void commit(Block *block, void *context)
{
    const Jsonflat *job = context;
    leaves_commit(job->leaves, block);
}

static void parse(Step *step, int argc, char **argv)
{
    Jsonflat *job = step->job;
    const Option options[] = {
        {"take", "NAME=PATH,...", "columns to make; a path is like $.a.b[0]", take_paths,
         &job->request.takes, 0},
        {"map", "FILE", "the same from a schema file, with its checks", take_text, &job->map, 0},
        {"prefix", "NAME", "a column for the text before the first |", take_text,
         &job->request.prefix, 0},
        {"explode", "PATH", "a row for each element of this array, called @", take_text,
         &job->request.explode, 0},
        {"field", "COL", "read a table, whose column COL holds the JSON", take_text,
         &job->request.field, 0},
        {"object", NULL, "a document that is no object is bad", take_flag, &job->request.object, 0},
        {"route", "COL", "choose the map and the output by this column", take_text, &job->route, 0},
        {"values", "A,B,...", "the values to route; other rows are left out", take_list,
         &job->values, 0},
        {"into", "PATTERN", "the file of each value, which stands for {}", take_text, &job->into,
         0},
        {0},
    };
    command_parse(&step->command, options, argc, argv);
    check_options(job, &step->command);
    if (!job->request.field)
        step->command.dialect.format = FORMAT_LINES;
    step->ends = job->route;
}

static void open(Step *step)
{
    Jsonflat *job = step->job;
    Reader *reader = step_input(step);
    reader_use_all(reader);
    job->flatteners = allocate_apart(step->command.threads, sizeof(Flattener));
    job->plans = allocate(job->values.n + 1, sizeof(Plan));
    if (job->route) {
        open_routes(job, &step->command);
        return;
    }
    plan_make(job->plans, &job->request, reader, job->map);
    if (job->map || job->request.takes.n) {
        step_output(step, &job->plans->columns);
    } else {
        job->leaves = leaves_new(job->plans, step->command.threads);
        step->commit = commit;
    }
}

static void finish(Step *step)
{
    const Jsonflat *job = step->job;
    if (job->leaves)
        leaves_finish(job->leaves, step);
}

const Filter JSONFLAT = {
    {.name = "jsonflat",
     .synopsis = "[--take NAME=PATH,...] [--map FILE] [OPTION...] [FILE...]\n"
                 "--field COL --route COL --values A,B,... --map PATTERN --into PATTERN [FILE...]",
     .about = "Turns JSON lines into columns; with no paths, a dotted column for every leaf.",
     .shares = SHARES_ALL},
    sizeof(Jsonflat),
    parse,
    open,
    take,
    finish,
};
