#include "points.h"

#include "place/county.h"
#include "place/grid.h"
#include "values/instant.h"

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

void points_take(const Points *points, Batch *batch)
{
    for (size_t row = 0; row < batch->n; row++) {
        Instant first, last;
        Grid grid;
        Zone county;
        Str user = batch_key(batch, &points->mdn, 1, row);
        if (is_null_or_empty(user)) {
            batch_reject(batch, row, points->mdn, "is NULL or empty");
        } else if (!span_parse(batch_field(batch, points->start_time, row), &first, &last)) {
            batch_reject(batch, row, points->start_time, NOT_A_SPAN);
        } else if (!county_parse(batch_field(batch, points->county_id, row), &county)) {
            batch_reject(batch, row, points->county_id, NOT_A_COUNTY);
        } else if (!grid_parse(batch_field(batch, points->grid_id, row), &grid)) {
            batch_reject(batch, row, points->grid_id, NOT_A_GRID);
        } else {
            Record *cell = shuffle_push(points->cells, batch->block->worker, hash_str(user),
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

void points_open(Points *points, Step *step)
{
    Reader *reader = step_input(step);
    points->mdn = reader_column(reader, "mdn");
    points->start_time = reader_column(reader, "start_time");
    points->county_id = reader_column(reader, "county_id");
    points->grid_id = reader_column(reader, "grid_id");
    points->cells = shuffle_new(&step->command, SHUFFLE_HASHED, step->command.memory, widen, NULL);

    Names columns = {0};
    names_split(&columns,
                "mdn,longi,lati,grid_id,county_id,duration,grid_first_time,grid_last_time", ',');
    step_output(step, &columns);
    names_free(&columns);
}

void points_finish(Points *points)
{
    shuffle_reduce(points->cells, write_points, NULL);
}
