#include <limits.h>
#include <stdlib.h>

#include "bytes/file.h"
#include "groups/table.h"
#include "rows/folders.h"
#include "rows/loop.h"

enum { FLUSH_SIZE = 256 << 10, MOST_WAITING = 256 << 20 };

/* A file is open only while it is written, so there can be any number of them. */
typedef struct {
    Writer *writer;
    Rows waiting;
} Route;

/* What work tells commit about a row, whose text stays where the block has it. */
typedef struct {
    uint64_t hash;
    Str key;
    Row row;
} Keyed;

static struct {
    const char *by, *into;
    bool drop_key;

    size_t column;
    Names columns;  /* of the output */
    Table routes;   /* by value */
    size_t waiting; /* the memory that their rows take */
    uint64_t empty; /* rows whose value is the empty string */
} job;

static Command command = {
    .name = "tsv-route",
    .synopsis = "--by COL --into PATTERN [OPTION...] [FILE...]",
    .about = "Writes a file for each value of a column, in one pass.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"by", "COL", "the column whose value picks the file", take_text, &job.by, 0},
    {"into", "PATTERN", "the file's path, with {} for the value", take_text, &job.into, 0},
    {"drop-key", NULL, "leave that column out of the files", take_flag, &job.drop_key, 0},
    {0},
};

static bool can_exist(Str path)
{
    bool fits = path.n < PATH_MAX;
    for (Str name; str_cut(&path, '/', &name);)
        fits &= name.n <= NAME_MAX;
    return fits;
}

/* NULL if the value is too long to be in a path. */
static Route *route_for(const Keyed *keyed)
{
    Record *record = table_find(&job.routes, keyed->hash, keyed->key);
    if (record)
        return RECORD_VALUE(Route, record);
    char *path = path_for(job.into, keyed->key);
    bool possible = can_exist(str(path));
    if (possible) {
        make_parents(path);
        Route route = {.writer = command_output(&command, path, &job.columns)};
        writer_rest(route.writer);
        table_add(&job.routes, keyed->hash, 0, keyed->key, BYTES(route));
    }
    free(path);
    return possible ? route_for(keyed) : NULL;
}

static void flush_route(Route *route)
{
    writer_put(route->writer, &route->waiting);
    writer_rest(route->writer);
}

static void flush_all(void)
{
    EACH_RECORD (record, &job.routes.records) {
        Route *route = RECORD_VALUE(Route, record);
        if (route->waiting.count)
            flush_route(route);
        buf_free(&route->waiting.text);
    }
    job.waiting = 0;
}

static void put_routed(Rows *rows, const Row *row)
{
    if (!job.drop_key) {
        put_row(rows, row);
        return;
    }
    if (job.column > 0)
        put_field(rows, row_fields(row, 0, job.column - 1));
    if (job.column + 1 < row->width)
        put_field(rows, row_fields(row, job.column + 1, row->width - 1));
    end_row(rows);
}

static void key_rows(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        Str key = row_key(block, &row, &job.column, 1);
        Keyed *keyed = buf_push(&block->aside, sizeof *keyed);
        *keyed = (Keyed){hash_str(key), key, row};
    }
}

static void route_rows(Block *block, void *context)
{
    (void)context;
    const Keyed *keyed = (const void *)block->aside.s;
    for (size_t n = block->aside.n / sizeof *keyed; n--; keyed++) {
        Route *route = route_for(keyed);
        if (!route) {
            reject_row(block, &keyed->row, job.column, "is too long for a file's name");
            continue;
        }
        job.empty += keyed->key.n == 0;
        job.waiting -= route->waiting.text.capacity;
        put_routed(&route->waiting, &keyed->row);
        job.waiting += route->waiting.text.capacity;
        if (route->waiting.text.n >= FLUSH_SIZE)
            flush_route(route);
    }
    if (job.waiting > LESSER(command.memory / 2, MOST_WAITING))
        flush_all();
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    if (!job.by || !job.into)
        die_usage("--by and --into are needed; see --help");
    free(path_for(job.into, NULL_FIELD)); /* refuses a pattern without {} */

    Reader *reader = command_input(&command);
    job.column = reader_column(reader, job.by);
    for (size_t i = 0; i < reader->columns.n; i++)
        if (!job.drop_key || i != job.column)
            names_add(&job.columns, str(reader->columns.name[i]));
    if (!job.columns.n && !reader->blank)
        die_usage("--drop-key leaves no column");
    loop_rows(&command, reader, &(Loop){.work = key_rows, .commit = route_rows});
    flush_all();
    if (strstr(job.into, "={}/"))
        tally_warn(
            &command.tally,
            "Spark cannot load the folder KEY= of an empty value, so make that NULL or a word first; rows in it",
            job.empty);
    command_finish(&command);
}
