#include <limits.h>
#include <stdlib.h>

#include "groups/table.h"
#include "rows/folders.h"
#include "steps/step.h"
#include "system/file.h"

enum { FLUSH_SIZE = 256 << 10, MOST_WAITING = 256 << 20 };

/* A file is open only while it is written, so there can be any number of them. */
typedef struct {
    Writer *writer;
    Rows waiting;
} Route;

/* What work tells commit about a row, whose text it keeps in the arena. */
typedef struct {
    uint64_t hash;
    Str key, text;
    uint32_t line;
} Keyed;

typedef struct {
    const char *by, *into;
    bool drop_key;

    Command *command;
    size_t column;
    Names columns;  /* of the output */
    Table routes;   /* by value */
    size_t waiting; /* the memory that their rows take */
    uint64_t empty; /* rows whose value is the empty string */
} Router;

static bool can_exist(Str path)
{
    bool fits = path.n < PATH_MAX;
    for (Str name; str_cut(&path, '/', &name);)
        fits &= name.n <= NAME_MAX;
    return fits;
}

/* NULL if the value is too long to be in a path. */
static Route *route_for(Router *job, const Keyed *keyed)
{
    Record *record = table_find(&job->routes, keyed->hash, keyed->key);
    if (record)
        return RECORD_VALUE(Route, record);
    char *path = path_for(job->into, keyed->key);
    bool possible = can_exist(str(path));
    if (possible) {
        make_parents(path);
        Route route = {.writer = command_output(job->command, path, &job->columns)};
        writer_rest(route.writer);
        table_add(&job->routes, keyed->hash, 0, keyed->key, BYTES(route));
    }
    free(path);
    return possible ? route_for(job, keyed) : NULL;
}

static void flush_route(Route *route)
{
    writer_put(route->writer, &route->waiting);
    writer_rest(route->writer);
}

static void flush_all(Router *job)
{
    EACH_RECORD (record, &job->routes.records) {
        Route *route = RECORD_VALUE(Route, record);
        if (route->waiting.count)
            flush_route(route);
        buf_free(&route->waiting.text);
    }
    job->waiting = 0;
}

static void take(Batch *batch, void *context)
{
    const Router *job = context;
    Block *block = batch->block;
    Batch rest = batch_slice(batch, 0, batch->n, 0);
    if (job->drop_key)
        memmove(rest.columns + job->column, rest.columns + job->column + 1,
                (--rest.width - job->column) * sizeof(Vector));
    for (size_t row = 0; row < batch->n; row++) {
        Str key = arena_copy(&block->arena, batch_key(batch, &job->column, 1, row));
        Keyed *keyed = buf_push(&block->aside, sizeof *keyed);
        *keyed = (Keyed){hash_str(key), key, arena_copy(&block->arena, batch_text(&rest, row)),
                         batch->lines[row]};
    }
}

static void route_rows(Block *block, void *context)
{
    Router *job = context;
    const Keyed *keyed = (const void *)block->aside.s;
    for (size_t n = block->aside.n / sizeof *keyed; n--; keyed++) {
        Route *route = route_for(job, keyed);
        if (!route) {
            reject_line(block, keyed->line, job->by, "is too long for a file's name",
                        field_value(keyed->key, &block->scratch));
            continue;
        }
        job->empty += keyed->key.n == 0;
        job->waiting -= route->waiting.text.capacity;
        put_field(&route->waiting, keyed->text);
        end_row(&route->waiting);
        job->waiting += route->waiting.text.capacity;
        if (route->waiting.text.n >= FLUSH_SIZE)
            flush_route(route);
    }
    if (job->waiting > LESSER(job->command->memory / 2, MOST_WAITING))
        flush_all(job);
}

static void parse(Step *step, int argc, char **argv)
{
    Router *job = step->job;
    const Option options[] = {
        {"by", "COL", "the column whose value picks the file", take_text, &job->by, 0},
        {"into", "PATTERN", "the file's path, with {} for the value", take_text, &job->into, 0},
        {"drop-key", NULL, "leave that column out of the files", take_flag, &job->drop_key, 0},
        {0},
    };
    command_parse(job->command = &step->command, options, argc, argv);
    if (!job->by || !job->into)
        die_usage("--by and --into are needed; see --help");
    free(path_for(job->into, NULL_FIELD)); /* refuses a pattern without {} */
    step->holds = step->ends = true;
}

static void open(Step *step)
{
    Router *job = step->job;
    Reader *reader = step_input(step);
    reader_use_all(reader);
    step->commit = route_rows;
    job->column = reader_column(reader, job->by);
    for (size_t i = 0; i < reader->columns.n; i++)
        if (!job->drop_key || i != job->column)
            names_add(&job->columns, str(reader->columns.name[i]));
    if (!job->columns.n && !reader->blank)
        die_usage("--drop-key leaves no column");
}

static void finish(Step *step)
{
    Router *job = step->job;
    flush_all(job);
    if (strstr(job->into, "={}/"))
        tally_warn(
            &job->command->tally,
            "Spark cannot load the folder KEY= of an empty value, so make that NULL or a word first; rows in it",
            job->empty);
}

const Filter TSV_ROUTE = {
    {.name = "tsv-route",
     .synopsis = "--by COL --into PATTERN [OPTION...] [FILE...]",
     .about = "Writes a file for each value of a column, in one pass.",
     .shares = SHARES_ALL},
    sizeof(Router),
    parse,
    open,
    take,
    finish,
};
