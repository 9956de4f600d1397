/* Puts profiles and stay points into the shuffle. */
#include "steps/codes.h"
#include "tourists.h"

#define MOST_MINUTES ((UINT64_C(1) << 33) - 1) /* over 10,000 years */

enum { MOST_POINTS = 64 }; /* in a record */

/* Returns the column that is bad, or NOT_FOUND. Both fields may be NULL or empty. */
static size_t parse_home(Str grid, Str county, PlaceColumns columns, Head *head)
{
    if (!is_null_or_empty(county) && !county_parse(county, &head->home_county))
        return columns.county;
    if (!is_null_or_empty(grid) && !grid_parse(grid, &head->home_grid))
        return columns.grid;
    return NOT_FOUND;
}

typedef struct {
    Shuffle *records;
    size_t mdn;
    PlaceColumns home;
} Profiles;

static void gather_profiles(Block *block, void *context)
{
    const Profiles *in = context;
    for (Row row; next_row(block, &row);) {
        Head head = {0};
        Str user = row_key(block, &row, &in->mdn, 1);
        size_t bad = parse_home(row_field(&row, in->home.grid), row_field(&row, in->home.county),
                                in->home, &head);
        if (bad != NOT_FOUND)
            reject_row(block, &row, bad, bad == in->home.grid ? NOT_A_GRID : NOT_A_COUNTY);
        else if (head.home_grid && !is_null_or_empty(user))
            shuffle_put(in->records, block->worker, hash_str(user), user, BYTES(head));
    }
}

void read_profiles(Tourists *job, Command *command)
{
    Reader *reader = reader_open(&job->profiles, &(Dialect){0});
    Profiles in = {job->records, .mdn = reader_column(reader, "mdn")};
    in.home.grid = reader_column(reader, "resi_grid_id");
    in.home.county = reader_column(reader, "resi_county_id");
    loop_rows(command, reader, &(Loop){.work = gather_profiles, .context = &in});
    reader_close(reader);
    tally_set_dimension_apart(&command->tally);
}

/* Rows that follow one another mostly have the same user and home, and then share a record. */
typedef struct {
    Str user;
    size_t n;
    Head head;
    StayPoint points[MOST_POINTS];
} Run;

static void end_run(const Tourists *job, const Batch *batch, Run *run)
{
    if (!run->n)
        return;
    size_t size = run->n * sizeof(StayPoint);
    Record *record = shuffle_push(job->records, batch->block->worker, hash_str(run->user),
                                  run->user.n, sizeof(Head) + size);
    *RECORD_VALUE(Head, record) = run->head;
    copy_with_slack(mempcpy(record->bytes + sizeof(Head), run->points, size), run->user);
    run->n = 0;
}

static bool continues(const Run *run, Str user, Head head)
{
    return run->n < MOST_POINTS && run->head.home_grid == head.home_grid &&
           run->head.home_county == head.home_county && run->user.n == user.n &&
           same_bytes(run->user.s, user.s, user.n);
}

static bool take_home(const Tourists *job, Batch *batch, size_t row, Head *head)
{
    size_t bad = parse_home(batch_field(batch, job->home.grid, row),
                            batch_field(batch, job->home.county, row), job->home, head);
    if (bad != NOT_FOUND)
        batch_reject(batch, row, bad, bad == job->home.grid ? NOT_A_GRID : NOT_A_COUNTY);
    return bad == NOT_FOUND;
}

void take_points(Batch *batch, void *context)
{
    const Tourists *job = context;
    const Grid *grids = batch_grids(batch, job->place.grid);
    const Zone *counties = batch_counties(batch, job->place.county);
    Run run = {0};
    for (size_t row = 0; row < batch->n; row++) {
        Head head = {.has_points = true};
        uint64_t minutes;
        Str user = batch_key(batch, &job->mdn, 1, row);
        if (is_null_or_empty(user)) {
            batch_reject(batch, row, job->mdn, "is NULL or empty");
        } else if (!grids[row]) {
            batch_reject(batch, row, job->place.grid, NOT_A_GRID);
        } else if (!counties[row]) {
            batch_reject(batch, row, job->place.county, NOT_A_COUNTY);
        } else if (!whole_parse(batch_field(batch, job->duration, row), &minutes) ||
                   minutes > MOST_MINUTES) {
            batch_reject(batch, row, job->duration, "is not a number of minutes");
        } else if (job->profiles.n || take_home(job, batch, row, &head)) {
            if (!continues(&run, user, head))
                end_run(job, batch, &run);
            run.user = user;
            run.head = head;
            run.points[run.n++] =
                (StayPoint){grids[row], minutes & MOST_MINUTES, counties[row] & 0xffffff};
        }
    }
    end_run(job, batch, &run);
}
