#include "points.h"

#include "groups/shuffle.h"
#include "place/county.h"
#include "place/grid.h"
#include "values/instant.h"

typedef struct {
    size_t mdn, start_time, grid_id, county_id; /* columns */
    Shuffle *cells;
} Staypoint;

typedef struct {
    Instant first, last;
} Seen;

enum { PLACE_BYTES = sizeof(Grid) + sizeof(Zone) }; /* a key is the user, then these */

static void widen(void *into, const void *from, const void *context)
{
    (void)context;
    Seen *seen = into;
    const Seen *more = from;
    seen->first = LESSER(seen->first, more->first);
    seen->last = GREATER(seen->last, more->last);
}

static void gather(Block *block, void *context)
{
    const Staypoint *job = context;
    for (Row row; next_row(block, &row);) {
        Instant first, last;
        Grid grid;
        Zone county;
        Str user = row_key(block, &row, &job->mdn, 1);
        if (is_null_or_empty(user)) {
            reject_row(block, &row, job->mdn, "is NULL or empty");
        } else if (!span_parse(row_field(&row, job->start_time), &first, &last)) {
            reject_row(block, &row, job->start_time, NOT_A_SPAN);
        } else if (!county_parse(row_field(&row, job->county_id), &county)) {
            reject_row(block, &row, job->county_id, NOT_A_COUNTY);
        } else if (!grid_parse(row_field(&row, job->grid_id), &grid)) {
            reject_row(block, &row, job->grid_id, NOT_A_GRID);
        } else {
            Record *cell = shuffle_push(job->cells, block->worker, hash_str(user),
                                        user.n + PLACE_BYTES, sizeof(Seen));
            *RECORD_VALUE(Seen, cell) = (Seen){first, last};
            store_be32(store_be64(copy_with_slack(cell->bytes + sizeof(Seen), user), grid), county);
        }
    }
}

static void write_points(Block *block, Merge *cells, void *context)
{
    (void)context;
    Rows *out = &block->out[0];
    for (const Record *cell; (cell = merge_next(cells)); block_drain(block)) {
        const Seen *seen = RECORD_VALUE(const Seen, cell);
        Str user = {record_key(cell).s, cell->key_length - PLACE_BYTES};
        Grid grid = load_be64(user.s + user.n);
        Point centre = grid_centre(grid);
        put_field(out, user);
        put_degrees(&out->text, centre.x);
        end_field(out);
        put_degrees(&out->text, centre.y);
        end_field(out);
        put_grid(&out->text, grid);
        end_field(out);
        put_count(out, load_be32(user.s + user.n + sizeof grid));
        put_count(out, (uint64_t)(seen->last - seen->first) / MINUTE);
        put_stamp(&out->text, seen->first);
        end_field(out);
        put_stamp(&out->text, seen->last);
        end_field(out);
        end_row(out);
    }
}

void find_points(Command *command)
{
    Reader *reader = command_input(command);
    Staypoint job = {.cells = shuffle_new(command, SHUFFLE_HASHED, command->memory, widen, NULL)};
    job.mdn = reader_column(reader, "mdn");
    job.start_time = reader_column(reader, "start_time");
    job.county_id = reader_column(reader, "county_id");
    job.grid_id = reader_column(reader, "grid_id");

    static Names columns;
    names_split(&columns,
                "mdn,longi,lati,grid_id,county_id,duration,grid_first_time,grid_last_time", ',');
    command_output(command, "-", &columns);
    loop_rows(command, reader, &(Loop){.work = gather, .context = &job});
    shuffle_reduce(job.cells, write_points, NULL);
}
