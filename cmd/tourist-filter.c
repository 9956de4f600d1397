#include <math.h>
#include <stdlib.h>

#include "groups/shuffle.h"
#include "place/county.h"
#include "place/grid.h"
#include "rows/folders.h"
#include "values/decimal.h"

typedef struct {
    Level level;
    double metres;
} Test;

static struct {
    Names levels, kilometres;
    double hours;
    const char *into;

    Test tests[LEVELS];
    size_t mdn, grid_id, county_id, duration, resi_grid_id, resi_county_id; /* columns */
    Shuffle *visits;
    atomic_uint_least64_t without_home;
} job = {.hours = 3};

static Command command = {
    .name = "tourist-filter",
    .synopsis = "--level county|city|province [OPTION...] [FILE...]",
    .about = "Finds the users who stayed long enough in a zone far enough from home.",
    .shares = SHARES_ALL,
};

static const Option options[] = {
    {"level", "LEVEL,...", "county, city or province; several need --into", take_list, &job.levels,
     0},
    {"min-hours", "H", "they stayed more than H hours (3)", take_number, &job.hours, 0},
    {"min-km", "K,...", "more than K km from home (10, 100, 300 by level)", take_list,
     &job.kilometres, 0},
    {"into", "PATTERN", "write each level to this file, with the level for {}", take_text,
     &job.into, 0},
    {0},
};

/* One user in one county. Its key is the user, the home county (0 if NULL) and the county, so a
 * user's counties come back together, and those of one city or province side by side. A user
 * without a home has a visit to county 0. */
typedef struct {
    uint64_t minutes;
    double metres;
} Visit;

static void add_visit(void *into, const void *from, const void *context)
{
    (void)context;
    Visit *visit = into;
    const Visit *more = from;
    visit->minutes += more->minutes;
    visit->metres = GREATER(visit->metres, more->metres);
}

static bool bad_row(Block *block, const Row *row, size_t column, const char *reason)
{
    reject_row(block, row, column, reason);
    return false;
}

/* False if the row is rejected. */
static bool read_visit(Block *block, const Row *row, Visit *visit, Zone *source, Zone *county)
{
    Grid grid = 0, home = 0;
    Str home_field = row_field(row, job.resi_grid_id);
    Str source_field = row_field(row, job.resi_county_id);
    if (is_null_or_empty(row_field(row, job.mdn)))
        return bad_row(block, row, job.mdn, "is NULL or empty");
    if (!grid_parse(row_field(row, job.grid_id), &grid))
        return bad_row(block, row, job.grid_id, NOT_A_GRID);
    if (!county_parse(row_field(row, job.county_id), county))
        return bad_row(block, row, job.county_id, NOT_A_COUNTY);
    if (!whole_parse(row_field(row, job.duration), &visit->minutes) || visit->minutes >> 33)
        return bad_row(block, row, job.duration, "is not a number of minutes");
    if (!is_null_or_empty(source_field) && !county_parse(source_field, source))
        return bad_row(block, row, job.resi_county_id, NOT_A_COUNTY);
    if (!is_null_or_empty(home_field) && !grid_parse(home_field, &home))
        return bad_row(block, row, job.resi_grid_id, NOT_A_GRID);

    if (home) {
        visit->metres = point_distance(grid_centre(grid), grid_centre(home));
    } else {
        block->filtered++;
        *source = *county = 0;
    }
    return true;
}

static void gather(Block *block, void *context)
{
    (void)context;
    for (Row row; next_row(block, &row);) {
        Visit visit = {0};
        Zone source = 0, county;
        if (!read_visit(block, &row, &visit, &source, &county))
            continue;
        Str user = row_key(block, &row, &job.mdn, 1);
        Record *record = shuffle_push(job.visits, block->worker, hash_str(user),
                                      user.n + 2 * sizeof(Zone), sizeof visit);
        *RECORD_VALUE(Visit, record) = visit;
        char *key = copy_with_slack(record->bytes + sizeof visit, user);
        key = store_be32(key, source);
        store_be32(key, county);
    }
}

/* `person` is the user and the home county, as in a key. */
static void put_if_tourist(Rows *out, const Test *test, Str person, Zone zone, Visit stay)
{
    if ((double)stay.minutes / 60 <= job.hours || stay.metres <= test->metres)
        return;
    Zone source = load_be32(person.s + person.n - sizeof source);
    put_field(out, (Str){person.s, person.n - sizeof source});
    if (source)
        put_count(out, source);
    else
        put_field(out, NULL_FIELD);
    put_count(out, zone);
    decimal_put(&out->text, (Decimal){(stay.minutes * 100 + 30) / 60, 2});
    end_field(out);
    put_count(out, (uint64_t)llround(stay.metres));
    end_row(out);
}

static void find_tourists(Block *block, Merge *visits, void *context)
{
    (void)context;
    Buf *person = &block->scratch;
    Zone zones[LEVELS] = {0};
    Visit stays[LEVELS] = {0};
    for (bool more = true; more; block_drain(block)) {
        const Record *visit = merge_next(visits);
        more = visit != NULL; /* the last round only ends the last person's stays */
        Str who = visit ? (Str){record_key(visit).s, visit->key_length - sizeof(Zone)} : STR("");
        Zone county = visit ? load_be32(who.s + who.n) : 0;
        bool same = str_equal(who, buf_str(person));
        for (size_t i = 0; i < job.levels.n; i++) {
            Zone zone = county_zone(county, job.tests[i].level);
            if (!same || zone != zones[i]) {
                put_if_tourist(&block->out[i], &job.tests[i], buf_str(person), zones[i], stays[i]);
                zones[i] = zone;
                stays[i] = (Visit){0};
            }
            if (county)
                add_visit(&stays[i], visit->bytes, NULL);
        }
        if (visit && !county)
            job.without_home++;
        person->n = 0;
        buf_put(person, who);
    }
}

static void settle_tests(void)
{
    if (job.levels.n == 0 || job.levels.n > LEVELS || names_repeat(&job.levels) ||
        (job.levels.n > 1 && !job.into))
        die_usage("give one --level, or different ones and --into; see --help");
    if (job.kilometres.n && job.kilometres.n != job.levels.n)
        die_usage("--min-km takes a number for each level");
    for (size_t i = 0; i < job.levels.n; i++) {
        int level;
        take_choice(&(Option){"level", "county|city|province", .target = &level},
                    job.levels.name[i]);
        double kilometres = (const double[LEVELS]){10, 100, 300}[level];
        if (job.kilometres.n)
            take_number(&(Option){"min-km", .target = &kilometres}, job.kilometres.name[i]);
        job.tests[i] = (Test){(Level)level, kilometres * 1000};
    }
}

static void open_output(const char *level)
{
    Names columns = {0};
    char *header = format("mdn,source_county_id,d_%s_id,d_stay_time,d_max_distance", level);
    char *path = job.into ? path_for(job.into, str(level)) : format("-");
    names_split(&columns, header, ',');
    command_output(&command, path, &columns);
    names_free(&columns);
    free(header);
    free(path);
}

int main(int argc, char **argv)
{
    command_parse(&command, options, argc, argv);
    settle_tests();
    Reader *reader = command_input(&command);
    job.mdn = reader_column(reader, "mdn");
    job.grid_id = reader_column(reader, "grid_id");
    job.county_id = reader_column(reader, "county_id");
    job.duration = reader_column(reader, "duration");
    job.resi_grid_id = reader_column(reader, "resi_grid_id");
    job.resi_county_id = reader_column(reader, "resi_county_id");
    for (size_t i = 0; i < job.levels.n; i++)
        open_output(job.levels.name[i]);

    job.visits = shuffle_new(&command, SHUFFLE_HASHED, command.memory, add_visit, NULL);
    loop_rows(&command, reader, &(Loop){.work = gather});
    shuffle_reduce(job.visits, find_tourists, NULL);
    tally_note(&command.tally, "users without a home", job.without_home);
    command_finish(&command);
}
